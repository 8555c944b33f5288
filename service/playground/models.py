from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from service.models import Input

ActivationName = Literal["identity", "sigmoid", "tanh", "relu"]
DataSet = Literal["blobs", "circle", "xor", "moons", "spiral"]
Outcome = Literal["local_minimum", "global_minimum", "unfinished", "bouncing", "diverged"]

Number = Annotated[float, Field(ge=-1000, le=1000)]
# Not tuple[float, float], whose schema has `prefixItems`, which Schemathesis cannot check.
_TWO = Field(min_length=2, max_length=2)
Pair = Annotated[tuple[float, ...], _TWO]
Segment = Annotated[tuple[Pair, ...], _TWO]


class NeuronSettings(Input):
    inputs: list[Number] = Field(min_length=1, max_length=8, examples=[[2.0, 70]])
    weights: list[Number] = Field(min_length=1, max_length=8, examples=[[0.9, -0.06]])
    bias: Number = Field(examples=[1.5])
    activation: ActivationName = "sigmoid"

    @model_validator(mode="after")
    def _paired(self) -> Self:
        if len(self.inputs) != len(self.weights):
            raise ValueError("Give one weight for each input")
        return self


class NeuronResult(BaseModel):
    terms: list[float] = Field(description="Each weight times its input.")
    z: float
    output: float
    curve: list[Pair] = Field(description="The activation as [z, output], over a range with `z`.")


class DescentSettings(Input):
    learning_rate: float = Field(ge=0.001, le=1.5, examples=[0.55])
    start: float = Field(-3.2, ge=-3.5, le=5, description="The first weight.")


class Position(BaseModel):
    weight: float
    loss: float
    slope: float


class DescentResult(BaseModel):
    curve: list[Pair] = Field(description="The loss as [weight, loss].")
    local_minimum: Position
    global_minimum: Position
    path: list[Position] = Field(description="The start, then where each update lands.")
    outcome: Outcome


class NetworkSettings(Input):
    data_set: DataSet = "circle"
    optimiser: Literal["descent", "momentum", "adagrad", "rmsprop", "adam"] = "adam"
    learning_rate: float = Field(0.01, ge=0.0001, le=10)
    activation: ActivationName = Field("tanh", description="Of the hidden layers.")
    hidden_layers: int = Field(2, ge=1, le=3)
    units: int = Field(8, ge=1, le=16, description="In each hidden layer.")
    seed: int = Field(0, ge=0, le=10**9, description="Decides the first weights and the shuffles.")


class Examples(BaseModel):
    inputs: list[Pair]
    classes: list[int] = Field(description="0 or 1, for each input.")


class Frame(BaseModel):
    """The network after so many epochs."""

    epoch: int
    training_loss: float
    validation_loss: float
    validation_accuracy: float
    percentages: list[list[int]] = Field(
        description="The chance of class 1, on an even grid from −`reach` to `reach`. "
        "Along a row the first input rises, and from row to row the second."
    )
    boundary: list[Segment] = Field(description="Segments on which that chance is ½.")


class NetworkResult(BaseModel):
    training: Examples
    validation: Examples
    reach: float
    parameters: int = Field(description="How many weights and biases the network has.")
    frames: list[Frame]
    diverged: bool = Field(description="If so, `frames` ends before the loss blew up.")
