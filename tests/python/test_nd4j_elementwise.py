"""Every elementwise op of ND4J, called by family and number and by name.

The meanings are ND4J's, written in NumPy, less the faults that docs/nd4j.md lists.
"""

import math
from typing import NamedTuple

import numpy as np
import opmill
import pytest
from scipy import special

# An ND4J kernel, then each of its rows as family:number, with any names that ND4J gives the row.
TABLE = """
Abs transform_same:0:abs
Sign transform_same:1:sign
Ones transform_same:2
Neg transform_same:3:neg
Round transform_same:4:round
TimesOneMinus transform_same:5:timesoneminus
Cube transform_same:6:cube
OneMinus transform_same:7:oneminus
Reciprocal transform_same:11:Reciprocal
Square transform_same:12:square
CompareAndSetTransform transform_same:13:cas
Identity transform_same:15
Ceiling transform_same:17:ceil
Floor transform_same:18:floor
ClipByValue transform_same:19
Copy transform_same:21
ScaledTanh transform_strict:2
Affine transform_strict:3
TanhDerivative transform_strict:4:_tanhderivative
HardTanhDerivative transform_strict:5:hardtanhderivative
SigmoidDerivative transform_strict:6:_sigmoidderivative
SoftSignDerivative transform_strict:7:softsignderivative
TanDerivative transform_strict:8:tanderivative
SELUDerivative transform_strict:9:seluderivative
HardSigmoidDerivative transform_strict:10:hard_sigmoidderivative
RationalTanhDerivative transform_strict:11:rational_tanh_derivative
RectifiedTanhDerivative transform_strict:12:rectified_tanh_derivative
SwishDerivative transform_strict:13:_swishderivative
ACoshDerivative transform_strict:14
ASinhDerivative transform_strict:15
SinhDerivative transform_strict:16
LogSigmoidDerivative transform_strict:17
SpecialDerivative transform_strict:18
Stabilize transform_strict:19:stabilize
StabilizeFP16 transform_strict:20
CubeDerivative transform_strict:21:cubederivative
Cosine transform_strict:22:cos
Exp transform_strict:23:exp
Log transform_strict:24:log
SetRange transform_strict:25:setrange
Sigmoid transform_strict:26:sigmoid
Sin transform_strict:27:sin
SoftPlus transform_strict:28:softplus
Tanh transform_strict:29:tanh
ACos transform_strict:30:acos
ASin transform_strict:31:asin
ATan transform_strict:32:atan
HardTanh transform_strict:33:hardtanh
SoftSign transform_strict:34:softsign
HardSigmoid transform_strict:36:hard_sigmoid
RationalTanh transform_strict:37:rational_tanh
RectifiedTanh transform_strict:38:rectified_tanh
Sinh transform_strict:39:sinh
Cosh transform_strict:40:cosh
Tan transform_strict:41:tan
SELU transform_strict:42:selu
Swish transform_strict:43:swish
Log1p transform_strict:44:log1p
Erf transform_strict:45:erf
ACosh transform_strict:46:acosh
ASinh transform_strict:47:asinh
Rint transform_strict:48:rint
LogSigmoid transform_strict:49:logsigmoid
Erfc transform_strict:50:erfc
Expm1 transform_strict:51:expm1
ATanh transform_strict:52:atanh
GELU transform_strict:53:gelu
GELUDerivative transform_strict:54:_geluderivative
PreciseGELU transform_strict:55:precise_gelu
PreciseGELUDerivative transform_strict:56:_precise_geluderivative
Mish transform_strict:57:mish
MishDerivative transform_strict:58:_mishderivative
Sqrt transform_float:1:sqrt
RSqrt transform_float:3:rsqrt
IsInf transform_bool:1:isinf
IsNan transform_bool:2:isnan
IsFinite transform_bool:3:isfinite
IsInfOrNan transform_bool:4
MatchConditionBool transform_bool:5:match_condition_transform
IsPositive transform_bool:6
Not transform_bool:7:bool_not pairwise_bool:10:not scalar_bool:10:not_scalar broadcast_bool:10
IsNegative transform_bool:8
Assign transform_any:0:old_assign
Add pairwise:0:add scalar:0:add_scalar broadcast:0:broadcastadd
CopyPws pairwise:1:assign:set:copy scalar:14:set_scalar broadcast:6:broadcastcopy
Divide pairwise:2:divide:realdiv scalar:3:div_scalar broadcast:3:broadcastdiv
Multiply pairwise:3:multiply scalar:2:mul_scalar broadcast:2:broadcastmul
Pow pairwise:4:Pow:pow_pairwise scalar:31:pow broadcast:7
ReverseSubtract pairwise:5:reversesubtract scalar:5:rsub_scalar broadcast:5:broadcastrsub
Subtract pairwise:6:subtract scalar:1:sub_scalar broadcast:1:broadcastsub
MaxPairwise pairwise:7:maximum:max_pairwise scalar:6:max_scalar broadcast:14:broadcast_max
MinPairwise pairwise:8:minimum:min_pairwise scalar:13:scalar_min broadcast:13:broadcast_min
Copy2 pairwise:9
Axpy pairwise:10:axpy
ReverseDivide pairwise:11:reversedivide scalar:4:rdiv_scalar broadcast:4:broadcastrdiv
CompareAndSet pairwise:12:cas scalar:33
CompareAndReplace pairwise:13:car
Remainder pairwise:14:remainder scalar:17:remainder_scalar
FMod pairwise:15:fmod scalar:18:fmod_scalar
Atan2 pairwise:16:tf_atan2 scalar:26 broadcast:26
TruncateDiv pairwise:17:truncatediv scalar:19 broadcast:23
FloorDiv pairwise:18:floordiv scalar:20 broadcast:19
FloorMod pairwise:19:floormod scalar:21 broadcast:18
SquaredSubtract pairwise:20:squaredsubtract scalar:22 broadcast:17
ReverseMod pairwise:21:reversemod scalar:16 broadcast:20
SafeDivide pairwise:22 scalar:23 broadcast:21
Mod pairwise:23:mod scalar:15 broadcast:22
RelativeError pairwise:24:RelativeError
BinaryRelativeError pairwise:25:BinaryRelativeError
BinaryMinimumAbsoluteRelativeError pairwise:26:BinaryMinimalRelativeError
LogicalOr pairwise:27:boolean_or scalar:27 broadcast:27
LogicalXor pairwise:28:boolean_xor scalar:28 broadcast:28
LogicalNot pairwise:29 scalar:29 broadcast:29
LogicalAnd pairwise:30:boolean_and scalar:30 broadcast:30
PowDerivative pairwise:31 scalar:32:_powderivative broadcast:34
LogPoissonLoss pairwise:32
LogPoissonLossFull pairwise:33
AMaxPairwise pairwise:34:amax_pairwise scalar:24 broadcast:16:broadcast_amax
AMinPairwise pairwise:35:amin_pairwise scalar:25 broadcast:15:broadcast_amin
TruncateMod pairwise:36 scalar:43
ReplaceNans pairwise:37 scalar:37:replace_nans
DivideNoNan pairwise:38:divide_no_nan scalar:46 broadcast:31
IGamma pairwise:39:igamma scalar:47 broadcast:32
IGammac pairwise:40:igammac scalar:48 broadcast:33
Xdivy pairwise:41 scalar:50 broadcast:35
Xlogy pairwise:42 scalar:51 broadcast:36
Xlog1py pairwise:43 scalar:52 broadcast:37
EqualTo pairwise_bool:0:equals scalar_bool:0:equals_scalar broadcast_bool:0:broadcast_equalto
GreaterThan pairwise_bool:1:greater scalar_bool:1:greaterthan_scalar
    broadcast_bool:1:broadcast_greaterthan
LessThan pairwise_bool:2:less scalar_bool:2:lessthan_scalar broadcast_bool:2:broadcast_lessthan
Epsilon pairwise_bool:3:eps scalar_bool:3:eps_scalar broadcast_bool:3
GreaterThanOrEqual pairwise_bool:4:greater_equal scalar_bool:4:greaterthanorequal_scalar
    broadcast_bool:4:broadcast_greaterthanorequal
MatchCondition pairwise_bool:5 scalar_bool:5 broadcast_bool:5
NotEqualTo pairwise_bool:6:not_equals scalar_bool:6:notequals_scalar
    broadcast_bool:6:broadcast_notequal
And pairwise_bool:7:and scalar_bool:7:and_scalar broadcast_bool:7
Or pairwise_bool:8:or scalar_bool:8:or_scalar broadcast_bool:8
Xor pairwise_bool:9:xor scalar_bool:9:xor_scalar broadcast_bool:9
LessThanOrEqual pairwise_bool:11:less_equal scalar_bool:11:lessthanorequal_scalar
    broadcast_bool:11:broadcast_lessthanorequal
ShiftLeft pairwise_int:0:shift_bits scalar_int:0 broadcast_int:0
ShiftRight pairwise_int:1:rshift_bits scalar_int:1 broadcast_int:1
CyclicShiftLeft pairwise_int:2:cyclic_shift_bits scalar_int:2 broadcast_int:2
CyclicShiftRight pairwise_int:3:cyclic_rshift_bits scalar_int:3 broadcast_int:3
IntAnd pairwise_int:4:bitwise_and scalar_int:4 broadcast_int:4
IntOr pairwise_int:5:bitwise_or scalar_int:5 broadcast_int:5
IntXor pairwise_int:6:bitwise_xor scalar_int:6 broadcast_int:6
ELU scalar:7
ELUDerivative scalar:8
SXELogitsSmoother scalar:34
LeakyRELU scalar:35:leakyrelu
LeakyRELUDerivative scalar:36:leakyreluderivative
LogX scalar:38:log_x
RELU scalar:39:relu
RELU6 scalar:40:relu6
Step scalar:41:step
LstmClip scalar:42
SquaredReverseSubtract scalar:44
ReversePow scalar:45
RELUDerivative scalar:49
"""

# ND4J's names that are no name here, or are another op's.
_NOT_KEPT = """
    round remainder gelu divide mod cas and or not step relu relu6 copy boolean_or boolean_and
    boolean_xor _tanhderivative _sigmoidderivative _swishderivative _geluderivative
    _precise_geluderivative _mishderivative _powderivative
"""
NOT_KEPT = set(_NOT_KEPT.split())

SELU_SCALE, SELU_ALPHA = 1.0507009873554805, 1.6732632423543772
sigmoid = special.expit


def condition(v, compare, eps, mode):
    return [
        abs(v - compare) <= eps,
        abs(v - compare) > eps,
        v < compare,
        v > compare,
        v <= compare,
        v >= compare,
        abs(v) < compare,
        abs(v) > compare,
        np.isinf(v),
        np.isnan(v),
        v == compare,
        v != compare,
        abs(v) >= compare,
        abs(v) <= compare,
        np.isfinite(v),
        ~np.isfinite(v),
    ][mode]


def derivative(function):
    """By a complex step, which does not cancel."""
    return lambda x: function(x + 1e-30j).imag * 1e30


def swish(x):
    return x / (1 + np.exp(-x))


def quick_gelu(x):
    return swish(1.702 * x) / 1.702


def precise_gelu(x):
    return x / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))


def mish(x):
    return x * np.tanh(np.log(1 + np.exp(x)))


def rational_tanh(x):
    sign = np.where(x.real < 0, -1, 1)
    t = sign * 2 * x / 3
    return 1.7159 * sign * (1 - 1 / (1 + t + t**2 + 1.41645 * t**4))


def set_range(x, low, high):
    outside = np.floor(sigmoid(x)) if (low, high) == (0, 1) else np.floor(x * (high - low)) + low
    return np.where((low <= x) & (x <= high), x, outside)


def stabilize(x, k, cutoff=3.79297773665):
    return np.select([k * x > cutoff, k * x < -cutoff], [cutoff / k, -cutoff / k], x)


def is_integer(x):
    return x.dtype.kind == "i"


def divide(x, y):
    return np.where(y == 0, 0, np.trunc(x / y)) if is_integer(x) else x / y


def relative_error(x, y):
    return np.where((x == 0) & (y == 0), 0, abs(x - y) / (abs(x) + abs(y)))


def rotate(x, places):
    doubled = x.astype(np.uint32).astype(np.uint64) * np.uint64(2**32 + 1)
    return (doubled >> (places % 32).astype(np.uint64)).astype(np.int32)


def whole(function):
    return lambda x, y: function(x.astype(np.int64), y.astype(np.int64))


# Each takes the operands, and then ND4J's positional array of extra args.
FLOAT_MEANINGS = {
    "Reciprocal": lambda x: 1 / x,
    "ScaledTanh": lambda x, a, b: a * np.tanh(b * x),
    "Affine": lambda x, a, b: a * x + b,
    "TanhDerivative": derivative(np.tanh),
    "HardTanhDerivative": lambda x: (x >= -1) & (x <= 1),
    "SigmoidDerivative": lambda x: sigmoid(x) * (1 - sigmoid(x)),
    "SoftSignDerivative": lambda x: (1 + abs(x)) ** -2,
    "TanDerivative": derivative(np.tan),
    "SELUDerivative": lambda x: SELU_SCALE * np.where(x > 0, 1, SELU_ALPHA * np.exp(x)),
    "HardSigmoidDerivative": lambda x: np.where(abs(x) > 2.5, 0, 0.2),
    "RationalTanhDerivative": derivative(rational_tanh),
    "RectifiedTanhDerivative": lambda x: (x > 0) / np.cosh(x) ** 2,
    "SwishDerivative": derivative(swish),
    "ACoshDerivative": lambda x: 1 / (np.sqrt(x - 1) * np.sqrt(x + 1)),
    "ASinhDerivative": lambda x: 1 / np.hypot(x, 1),
    "SinhDerivative": np.cosh,
    "LogSigmoidDerivative": lambda x: 1 / (np.exp(x) + 1),
    "SpecialDerivative": lambda x: x - x * x,
    "Stabilize": stabilize,
    "StabilizeFP16": lambda x: np.where(x <= 0, float(np.finfo(np.float16).tiny), x),
    "CubeDerivative": lambda x: 3 * x**2,
    "Cosine": np.cos,
    "Exp": np.exp,
    "Log": np.log,
    "SetRange": set_range,
    "Sigmoid": sigmoid,
    "Sin": np.sin,
    "SoftPlus": lambda x: np.logaddexp(0, x),
    "Tanh": np.tanh,
    "ACos": np.arccos,
    "ASin": np.arcsin,
    "ATan": np.arctan,
    "HardTanh": lambda x: np.clip(x, -1, 1),
    "SoftSign": lambda x: x / (1 + abs(x)),
    "HardSigmoid": lambda x: np.clip(0.2 * x + 0.5, 0, 1),
    "RationalTanh": rational_tanh,
    "RectifiedTanh": lambda x: np.maximum(0, np.tanh(x)),
    "Sinh": np.sinh,
    "Cosh": np.cosh,
    "Tan": np.tan,
    "SELU": lambda x: SELU_SCALE * np.where(x > 0, x, SELU_ALPHA * np.expm1(x)),
    "Swish": swish,
    "Log1p": np.log1p,
    "Erf": special.erf,
    "ACosh": np.arccosh,
    "ASinh": np.arcsinh,
    "Rint": np.rint,
    "LogSigmoid": special.log_expit,
    "Erfc": special.erfc,
    "Expm1": np.expm1,
    "ATanh": np.arctanh,
    "GELU": quick_gelu,
    "GELUDerivative": derivative(quick_gelu),
    "PreciseGELU": precise_gelu,
    "PreciseGELUDerivative": derivative(precise_gelu),
    "Mish": mish,
    "MishDerivative": derivative(mish),
    "Remainder": lambda x, y: x - y * np.rint(x / y),
    "Atan2": lambda x, y: np.arctan2(y, x),
    "RelativeError": relative_error,
    "BinaryRelativeError": lambda x, y, threshold: relative_error(x, y) > threshold,
    "BinaryMinimumAbsoluteRelativeError": lambda x, y, relative, absolute: (
        (relative_error(x, y) > relative) & ~(abs(x - y) < absolute)
    ),
    "PowDerivative": lambda x, y: np.where(y == 0, 0, y * x ** (y - 1)),
    "LogPoissonLoss": lambda x, y: np.exp(y) - x * y,
    "LogPoissonLossFull": lambda x, y: (
        np.exp(y) - x * y + special.xlogy(x, x) - x + np.log(2 * np.pi * x) / 2
    ),
    "ReplaceNans": lambda x, y: np.where(np.isnan(x), y, x),
    "IGamma": special.gammainc,
    "IGammac": special.gammaincc,
    "Xdivy": lambda x, y: np.where(x == 0, 0, x / y),
    "Xlogy": special.xlogy,
    "Xlog1py": special.xlog1py,
    "ELU": lambda x, y: np.where(x >= 0, x, y * np.expm1(x)),
    "ELUDerivative": lambda x, y: np.where(x >= 0, 1, y * np.exp(x)),
    "SXELogitsSmoother": lambda x, y: x * (1 - y) + y / 2,
    "LeakyRELU": lambda x, y: np.where(x < 0, y * x, x),
    "LeakyRELUDerivative": lambda x, y: np.where(x >= 0, 1, y),
    "LogX": lambda x, y: np.log(x) / np.log(y),
    "LstmClip": lambda x, y: np.select([x > y, x < -y], [y, -y], x),
}
NUMBER_MEANINGS = {
    "Abs": abs,
    "Sign": np.sign,
    "Ones": np.ones_like,
    "Neg": np.negative,
    "Round": lambda x: np.sign(x) * np.floor(abs(x) + 0.5),
    "TimesOneMinus": lambda x: x * (1 - x),
    "Cube": lambda x: x**3,
    "OneMinus": lambda x: 1 - x,
    "Square": np.square,
    "CompareAndSetTransform": lambda x, compare, to, eps, mode: np.where(
        condition(x, compare, eps, mode), to, x
    ),
    "Identity": lambda x: x,
    "Copy": lambda x: x,
    "Ceiling": np.ceil,
    "Floor": np.floor,
    "ClipByValue": np.clip,
    "Sqrt": np.sqrt,
    "RSqrt": lambda x: 1 / np.sqrt(x),
    "IsInf": np.isinf,
    "IsNan": np.isnan,
    "IsFinite": np.isfinite,
    "IsInfOrNan": lambda x: ~np.isfinite(x),
    "MatchConditionBool": condition,
    "IsPositive": lambda x: x > 0,
    "IsNegative": lambda x: x < 0,
    "Not": lambda x, y=None: x == 0 if y is None else x != y,
    "Assign": lambda x: np.trunc(x),
    "Add": np.add,
    "CopyPws": lambda x, y: y + 0 * x,
    "Copy2": lambda x, y: y + 0 * x,
    "Divide": divide,
    "Multiply": np.multiply,
    "Pow": lambda x, y: np.trunc(x ** (y + 0.0)) if is_integer(x) else x**y,
    "ReversePow": lambda x, y: NUMBER_MEANINGS["Pow"](y, x),
    "ReverseSubtract": lambda x, y: y - x,
    "Subtract": np.subtract,
    "MaxPairwise": np.maximum,
    "MinPairwise": np.minimum,
    "Axpy": lambda x, y, alpha: alpha * x + y,
    "ReverseDivide": lambda x, y: divide(y, x),
    "CompareAndSet": lambda x, y, compare, _, eps, mode: np.where(
        condition(y, compare, eps, mode), y, x
    ),
    "CompareAndReplace": lambda x, y, compare, _, eps, mode: np.where(
        condition(x, compare, eps, mode), y, x
    ),
    "FMod": np.fmod,
    "TruncateDiv": lambda x, y: np.trunc(divide(x, y)),
    "FloorDiv": np.floor_divide,
    "FloorMod": np.remainder,
    "SquaredSubtract": lambda x, y: (x - y) ** 2,
    "SquaredReverseSubtract": lambda x, y: (y - x) ** 2,
    "ReverseMod": lambda x, y: np.fmod(y, x),
    "SafeDivide": lambda x, y: np.where(y == 0, 0, divide(x, y)),
    "DivideNoNan": lambda x, y: np.where(y == 0, 0, divide(x, y)),
    "Mod": lambda x, y: np.fmod(x, y) if is_integer(x) else x - y * np.floor(x / y),
    "TruncateMod": np.fmod,
    "LogicalOr": whole(np.bitwise_or),
    "LogicalXor": whole(np.bitwise_xor),
    "LogicalAnd": whole(np.bitwise_and),
    "LogicalNot": lambda x, y: ~np.logical_and(x, y),
    "AMaxPairwise": lambda x, y: np.where(abs(x) > abs(y), x, y),
    "AMinPairwise": lambda x, y: np.where(abs(x) < abs(y), x, y),
    "EqualTo": np.equal,
    "GreaterThan": np.greater,
    "LessThan": np.less,
    "Epsilon": lambda x, y, eps: abs(x - y) <= eps,
    "GreaterThanOrEqual": np.greater_equal,
    "LessThanOrEqual": np.less_equal,
    "MatchCondition": lambda x, y, _, eps, mode: condition(x, y, eps, mode),
    "NotEqualTo": np.not_equal,
    "And": lambda x, y, false: (x != false) & (y != false),
    "Or": lambda x, y, false: (x != false) | (y != false),
    "Xor": lambda x, y, false: (x != false) ^ (y != false),
    "RELU": lambda x, y: np.where(x < y, y, x),
    "RELU6": lambda x, y: np.minimum(np.where(x < y, y, x), 6),
    "Step": np.greater,
    "RELUDerivative": np.greater,
}
INTEGER_MEANINGS = {
    "ShiftLeft": np.left_shift,
    "ShiftRight": np.right_shift,
    "CyclicShiftLeft": lambda x, y: rotate(x, -y),
    "CyclicShiftRight": rotate,
    "IntAnd": np.bitwise_and,
    "IntOr": np.bitwise_or,
    "IntXor": np.bitwise_xor,
}
MEANINGS = FLOAT_MEANINGS | NUMBER_MEANINGS | INTEGER_MEANINGS

MODES = range(16)
EXTRAS = {
    "CompareAndSetTransform": [(2, 9, 1, mode) for mode in MODES],
    "CompareAndSet": [(2, 9, 1, mode) for mode in MODES],
    "CompareAndReplace": [(2, 9, 1, mode) for mode in MODES],
    "MatchConditionBool": [(2, 1, mode) for mode in MODES],
    "MatchCondition": [(9, 1, mode) for mode in MODES],
    "ClipByValue": [(-1, 3)],
    "ScaledTanh": [(3, 0.5)],
    "Affine": [(3, 0.5)],
    "Stabilize": [(2,)],
    "SetRange": [(0, 1), (-1, 2)],
    "Axpy": [(3,)],
    "BinaryRelativeError": [(0.3125,)],
    "BinaryMinimumAbsoluteRelativeError": [(0.3125, 2)],
    "Epsilon": [(1,)],
    **{kernel: [(0,), (2,)] for kernel in ("And", "Or", "Xor")},
}
# The kernels that are about infinity and NaN meet them too.
CLASSIFIERS = ("Is", "MatchCondition", "CompareAnd", "ReplaceNans")


class Row(NamedTuple):
    kernel: str
    family: str
    number: int
    names: list[str]


def read_table():
    for word in TABLE.split():
        if ":" not in word:
            kernel = word
            continue
        family, number, *names = word.split(":")
        yield Row(kernel, family, int(number), names)


ROWS = list(read_table())


def dtypes_of(row):
    floats = [] if row.kernel in INTEGER_MEANINGS else [np.float32, np.float64]
    return floats + ([] if row.kernel in FLOAT_MEANINGS else [np.int32])


def values_for(row, dtype):
    if dtype is np.int32:
        # 0 to a negative power is 0 here, and infinite in NumPy.
        return np.array([-7, -2, -1, 1, 2, 3, 8] + [0] * ("Pow" not in row.kernel), dtype)
    unusual = [np.inf, -np.inf, np.nan] if row.kernel.startswith(CLASSIFIERS) else []
    return np.array([-7, -2.5, -2, -1, -0.25, 0, 0.5, 0.75, 1, 2, 2.5, 3, 8, *unusual], dtype)


def calls_of(row, dtype):
    """The operands as the family passes them, its keywords, and the operands as NumPy's."""
    values = values_for(row, dtype)
    if row.family.startswith("transform"):
        yield (values,), {"dtype": "i16"} if row.kernel == "Assign" else {}, (values,)
    elif row.family.startswith("scalar"):
        for scalar in values:
            yield (values, scalar.item()), {}, (values, np.full_like(values, scalar))
    else:
        x, y = (np.ascontiguousarray(each) for each in np.meshgrid(values, values))
        if row.family.startswith("broadcast"):
            yield (x, values), {"axis": 0}, (x, y)
        else:
            yield (x, y), {}, (x, y)


def output_dtype(row, dtype):
    if row.family.endswith("_bool"):
        return np.bool_
    if row.kernel == "Assign":
        return np.int16
    return np.float64 if row.family == "transform_float" and dtype is np.int32 else dtype


def check(op, row, dtype):
    for slots in EXTRAS.get(row.kernel, [()]):
        extras = {each.name: slots[each.slot] for each in op.extras if each.slot < len(slots)}
        for operands, keywords, plain in calls_of(row, dtype):
            got = op(*operands, **extras, **keywords)
            wide = plain if dtype is np.int32 else [each.astype(np.float64) for each in plain]
            with np.errstate(all="ignore"):
                wanted = MEANINGS[row.kernel](*wide, *slots).astype(output_dtype(row, dtype))
            tolerance = 1e-6 if got.dtype == np.float32 else 1e-13
            np.testing.assert_allclose(
                got, wanted, tolerance, tolerance, err_msg=f"{op} {slots}", strict=True
            )


def test_the_table_is_whole():
    assert len({(row.family, row.number) for row in ROWS}) == len(ROWS) == 264
    assert {row.kernel for row in ROWS} == set(MEANINGS)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row.family}-{row.number}-{row.kernel}")
def test_by_number_and_name(row):
    by_name = [getattr(opmill, name) for name in row.names if name not in NOT_KEPT]
    for op in (opmill.op(row.family, row.number), *by_name):
        for dtype in dtypes_of(row):
            check(op, row, dtype)


@pytest.mark.parametrize(
    ("name", "number"), [("boolean_or", 27), ("boolean_xor", 28), ("boolean_and", 30)]
)
def test_boolean_names_agree_with_their_numbers_on_bools(name, number):
    x, y = np.array([[False, False, True, True], [False, True, False, True]])
    by_number = opmill.op("pairwise", number)(x, y)
    np.testing.assert_array_equal(opmill.op(name)(x, y), by_number, strict=True)


def test_clashing_names_mean_what_numpy_and_pytorch_do():
    x = np.array([-7.0, 2.5, 8.0])
    assert opmill.round(x).tolist() == [-7, 2, 8]
    assert opmill.remainder(x, 3).tolist() == [2, 2.5, 2]
    assert opmill.mod(np.array([-7]), 3).tolist() == [2]
    assert opmill.relu(x).tolist() == [0, 2.5, 8]
    assert opmill.relu6(x).tolist() == [0, 2.5, 6]
    assert opmill.copy(x).tolist() == x.tolist()
    np.testing.assert_allclose(opmill.gelu(x), x * special.ndtr(x), 1e-13)
    with pytest.raises(TypeError):
        opmill.divide(np.array([7]), np.array([2]))
