// The standard headers that nearly every file includes.
#include <algorithm>
#include <array>
#include <atomic>
#include <expected>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <variant>
#include <vector>
