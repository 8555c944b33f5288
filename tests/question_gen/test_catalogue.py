from collections import Counter

from question_gen import COMPUTED, FAMILIES
from question_gen.catalogue import NAMES, name_of

USES = Counter(id for each in FAMILIES.values() for id in {own.id for own in each.mistakes})


def test_every_computed_or_shared_mistake_has_a_name_and_no_name_is_left_over():
    computed = {mistake.id for family in COMPUTED.values() for mistake in family.mistakes}
    shared = {id for id, families in USES.items() if families > 1}
    assert computed | shared <= set(NAMES) <= set(USES)


def test_no_two_mistakes_have_one_name():
    assert len({name_of(id) for id in USES}) == len(USES)


def test_a_name_comes_from_the_file_or_the_false_statement_or_the_id():
    assert name_of("drop-bias") == "Dropping the bias"
    assert name_of("longer-training-adds-capacity").startswith("Believing “A single perceptron")
    assert name_of("forget-the-coupon") == "Forget the coupon"
