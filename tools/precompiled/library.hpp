// The outside headers that nearly every file includes.
#include <filesystem>
#include <format>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core.hpp"

// <format>, which <ostream> and <chrono> include, makes every file instantiate
// all of its formatters, which takes most of a second. libstdc++ 16 avoids that
// with these declarations, but only in C++20. Our code does not call
// std::format.
#if _GLIBCXX_RELEASE == 16
namespace std::__format {
extern template _Sink_iter<char> __do_vformat_to<char, 1>(_Sink_iter<char>,
                                                          string_view,
                                                          format_context&);
extern template _Sink_iter<wchar_t> __do_vformat_to<wchar_t, 1>(
    _Sink_iter<wchar_t>, wstring_view, wformat_context&);
}  // namespace std::__format
#endif
