workspace(name = "randomtick")

load("//third_party:deps.bzl", "randomtick_deps")

randomtick_deps(offline = True)
