"""Which names a spec may use, given that they become C and Python identifiers."""

import keyword
import re

_C_AND_CPP = """
    alignas alignof and_eq asm auto bitand bitor bool case catch char char8_t char16_t char32_t
    compl concept const const_cast consteval constexpr constinit co_await co_return co_yield
    decltype default delete do double dynamic_cast enum explicit export extern false float friend
    goto inline int long mutable namespace new noexcept not_eq nullptr operator or_eq private
    protected public register reinterpret_cast requires restrict short signed sizeof static
    static_assert static_cast struct switch template this thread_local throw true typedef typeid
    typename typeof union unsigned using virtual void volatile wchar_t xor xor_eq
    complex errno i386 imaginary linux noreturn stderr stdin stdout unix
"""

# What follows `opm_` in the runtime's headers, and the Python package's own attributes. A pack has
# a namespace of its own, so its ops may take these.
API_NAMES = """
    Op Rng all_pairs axes bf16 bool builtin_registry call_flat call_tensor chunk codegen default
    default_rng dtype dtype_name dtype_size exec f16 float get_include get_library int job kernel
    kind last_error load number op op_at op_by_name op_by_num op_count operand ops options
    output_dtype output_shape param plan plan_call reducer registry requirement rng scalar
    set_target set_threads source specs status step step_kind store_number target target_at targets
    tensor threads uint value variant version
    Pack check_pack entry_of_pack load_pack open_pack pack register_pack
"""

CONSTANTS = (
    "pi",
    "inf",
    "nan",
    "dtype_min",
    "dtype_max",
    "dtype_eps",
    "dtype_tiny",
    "dtype_bits",
    "computed_max",
    "computed_eps",
)
FORMULA_WORDS = (*CONSTANTS, "i", "n")
_CALL_WORDS = "z dz out axis axes keepdims rng shape dtype expect seed offset"

IDENTIFIER = "[A-Za-z][A-Za-z0-9_]{0,62}"


def check_identifier(name: str) -> str:
    if not re.fullmatch(IDENTIFIER, name):
        raise ValueError(
            f"'{name[:80]}' is not a name: use a letter, "
            "then up to 62 letters, digits or underscores"
        )
    return name


def _check_not_keyword(name: str) -> None:
    if keyword.iskeyword(check_identifier(name)):
        raise ValueError(f"'{name}' is a Python keyword; choose another name")


def check_op_name(name: str) -> str:
    _check_not_keyword(name)
    if name in ("op", "ops"):
        raise ValueError(f"'{name}' is reserved for finding ops; choose another name")
    return name


def check_param_name(name: str) -> str:
    _check_not_keyword(name)
    if name in _C_AND_CPP.split() or name.endswith("_t") or name.lower().startswith("opm_"):
        raise ValueError(f"'{name}' is a keyword or reserved in C or C++; choose another name")
    if name.endswith("_grad"):
        raise ValueError(f"'{name}' ends in _grad, which is how C names gradients; rename it")
    if name.isupper() and (len(name) > 2 or name == "I"):
        raise ValueError(f"'{name}' could be a C macro; use lower case")
    # A parameter may hide a constant, as NumPy's and PyTorch's keyword `nan` does.
    if (name in FORMULA_WORDS and name not in CONSTANTS) or name in _CALL_WORDS.split():
        raise ValueError(f"'{name}' is reserved: formulas or calls give it a meaning of their own")
    return name
