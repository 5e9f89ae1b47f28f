"""The rules that this repository's BUILD files use."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

# -Og compiles in two thirds of the time. GCC accepts a header that was precompiled with -O2 only if
# the two target options that -O2 implies are set too.
_UNOPTIMIZED = ["-Og", "-munroll-only-small-loops", "-mvzeroupper"]

def _reduce_compile_time(precompiled, optimize, kwargs):
    """Adds a precompiled header and flags. Both apply only in this repository's own builds."""
    copts = kwargs.get("copts", [])
    if not any([src.endswith(".cc") for src in kwargs.get("srcs", [])]):
        return kwargs
    result = kwargs | {"copts": copts}

    # A precompiled header can silently override flags that affect the generated code.
    if all([copt.startswith("--embed-dir=") for copt in copts]):
        enabled = Label("//tools:precompile")
        result["copts"] += select({enabled: ["-include", "$(BINDIR)/tools/precompiled/" + precompiled], "//conditions:default": []})
        result["deps"] = kwargs.get("deps", []) + select({enabled: [Label("//tools/precompiled:" + precompiled)], "//conditions:default": []})
    result["copts"] += select({
        # A larger heap saves GCC its garbage collections.
        Label("//tools:tune_gcc"): ["--param=ggc-min-heapsize=524288"] + ([] if optimize else _UNOPTIMIZED),
        "//conditions:default": [],
    })
    return result

def library(name, include_prefix = None, precompiled = "library", optimize = True, **kwargs):
    """A cc_library whose headers are included as "randomtick/PACKAGE/NAME.h".

    Args:
      name: the target's name.
      include_prefix: replaces "randomtick/PACKAGE".
      precompiled: the name of a header in //tools/precompiled.
      optimize: False for code whose speed does not matter.
      **kwargs: for cc_library.
    """
    cc_library(name = name, include_prefix = include_prefix or "randomtick/" + native.package_name(), **_reduce_compile_time(precompiled, optimize, kwargs))

def core_library(name, **kwargs):
    """A library that must not depend on Abseil, not even through its precompiled header."""
    library(name = name, precompiled = "core", **kwargs)

def binary(name, optimize = True, **kwargs):
    cc_binary(name = name, **_reduce_compile_time("library", optimize, kwargs))

def test(name, optimize = False, **kwargs):
    cc_test(name = name, **_reduce_compile_time("test", optimize, kwargs))

def _optimize_impl(_settings, _attr):
    return {"//command_line_option:compilation_mode": "opt"}

_optimize = transition(
    implementation = _optimize_impl,
    inputs = [],
    outputs = ["//command_line_option:compilation_mode"],
)

def _optimized_impl(ctx):
    binary = ctx.attr.binary[0][DefaultInfo]
    link = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = link, target_file = binary.files_to_run.executable, is_executable = True)
    return [DefaultInfo(executable = link, runfiles = binary.default_runfiles)]

_optimized = rule(
    implementation = _optimized_impl,
    attrs = {"binary": attr.label(cfg = _optimize, mandatory = True)},
    executable = True,
)

def optimized_binary(name, testonly = False, visibility = None, **kwargs):
    """A cc_binary that is optimized, with all that it links, under any --compilation_mode."""
    binary(name = name + "_binary", testonly = testonly, **kwargs)
    _optimized(name = name, binary = name + "_binary", testonly = testonly, visibility = visibility)
