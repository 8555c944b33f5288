import numpy as np
import pytest
from numpy.testing import assert_allclose

from ann_core.attention import attend, causal_mask
from ann_core.transformer_counting import AttentionShape, BlockShape, count_attention, count_block

torch = pytest.importorskip("torch", reason="optional: pip install torch")


@pytest.mark.parametrize("causal", [False, True])
@pytest.mark.parametrize("key_width", [None, 1, 16])
@pytest.mark.parametrize("spread", [1, 30])
def test_attention_matches(causal, key_width, spread):
    arrays = spread * np.random.default_rng(0).normal(size=(3, 5, 4))
    theirs = torch.nn.functional.scaled_dot_product_attention(
        *torch.tensor(arrays), is_causal=causal, scale=key_width and key_width**-0.5
    )
    ours = attend(*arrays, causal_mask(5) if causal else None, key_width)
    assert_allclose(ours, theirs, rtol=0, atol=1e-9)


def size(module):
    return sum(each.numel() for each in module.parameters())


@pytest.mark.parametrize("biases", [False, True])
def test_attention_has_as_many_parameters(biases):
    shape = AttentionShape(10, 24, 4, 6, qkv_biases=biases, output_biases=biases)
    assert count_attention(shape) == size(torch.nn.MultiheadAttention(24, 4, bias=biases))


def test_a_block_has_as_many_parameters():
    block = BlockShape(AttentionShape(10, 24, 4, 6), 50)
    assert count_block(block) == size(torch.nn.TransformerEncoderLayer(24, 4, 50))
