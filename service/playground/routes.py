from fastapi import APIRouter

from service.dependencies import SignedIn, taking_turns
from service.errors import NotSignedIn
from service.playground import descent, network, neuron
from service.playground.models import (
    DescentResult,
    DescentSettings,
    NetworkResult,
    NetworkSettings,
    NeuronResult,
    NeuronSettings,
)
from service.problems import problems

router = APIRouter(prefix="/playground", tags=["Playground"], responses=problems(NotSignedIn))

TRAININGS = taking_turns(at_once=1)
"""Training competes with reviews for the interpreter."""


@router.post("/neuron")
def run_neuron(settings: NeuronSettings, _: SignedIn) -> NeuronResult:
    """One neuron's sum and output, with its activation's curve."""
    return neuron.run(settings)


@router.post("/descent")
def run_descent(settings: DescentSettings, _: SignedIn) -> DescentResult:
    """Up to 40 updates of gradient descent on a loss with two valleys, and how they end."""
    return descent.run(settings)


@router.post("/network", dependencies=TRAININGS)
def run_network(settings: NetworkSettings, _: SignedIn) -> NetworkResult:
    """Train a small classifier for 200 epochs. The same settings always give the same frames."""
    return network.run(settings)
