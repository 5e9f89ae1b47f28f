"""Precompiled headers, which Bazel's own rules lack."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")

def _precompiled_header_impl(ctx):
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain, requested_features = ctx.features, unsupported_features = ctx.disabled_features)
    context = ctx.attr.headers[CcInfo].compilation_context
    header = ctx.file.src
    out = ctx.actions.declare_file(ctx.label.name + ".gch")
    variables = cc_common.create_compile_variables(
        feature_configuration = features,
        cc_toolchain = toolchain,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts,
        system_include_directories = context.system_includes,
        preprocessor_defines = context.defines,
    )
    action = {"action_name": "c++-compile", "feature_configuration": features}
    ctx.actions.run(
        executable = cc_common.get_tool_for_action(**action),
        arguments = cc_common.get_memory_inefficient_command_line(variables = variables, **action) +
                    ["-xc++-header", "-c", header.path, "-o", out.path] +
                    (["-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates"] if toolchain.compiler == "clang" else []),
        inputs = depset([header], transitive = [context.headers, toolchain.all_files]),
        outputs = [out],
        use_default_shell_env = True,
    )

    # The compiler looks for NAME.gch beside NAME, and reads NAME if the flags differ.
    plain = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.write(plain, '#include "%s"\n' % header.path)
    ours = cc_common.create_compilation_context(headers = depset([out, plain]))
    return [CcInfo(compilation_context = cc_common.merge_compilation_contexts(compilation_contexts = [context, ours]))]

precompiled_header = rule(
    implementation = _precompiled_header_impl,
    attrs = {
        "headers": attr.label(providers = [CcInfo], doc = "A library of `src` and all that it includes."),
        "src": attr.label(allow_single_file = True),
        "_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)
