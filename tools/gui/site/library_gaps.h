// What Qubic uses of C++20 and Emscripten 3.1.6's library lacks. The site's
// build puts this before every file. Add to it as the need arises.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <iterator>
#include <utility>

#if !defined(__cpp_lib_bit_cast)
namespace std {
template <typename To, typename From>
constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}
}  // namespace std
#endif

#if !defined(__cpp_lib_ranges)

namespace qubic::gaps {

// `function`, called on the projections of its arguments.
template <typename Function, typename Projection>
constexpr auto Projected(Function& function, Projection& projection) {
  return [&](auto&&... values) -> bool {
    return std::invoke(function, std::invoke(projection, values)...);
  };
}

}  // namespace qubic::gaps

namespace std::ranges {

#define QUBIC_WITH_FUNCTION(name, ...)                               \
  template <typename Range, typename Function __VA_ARGS__,           \
            typename Projection = identity>                          \
  constexpr auto name(Range&& range, Function function = Function(), \
                      Projection projection = {}) {                  \
    return std::name(std::begin(range), std::end(range),             \
                     qubic::gaps::Projected(function, projection));  \
  }
QUBIC_WITH_FUNCTION(all_of)
QUBIC_WITH_FUNCTION(any_of)
QUBIC_WITH_FUNCTION(none_of)
QUBIC_WITH_FUNCTION(count_if)
QUBIC_WITH_FUNCTION(find_if)
QUBIC_WITH_FUNCTION(find_if_not)
QUBIC_WITH_FUNCTION(max_element, = std::less<>)
QUBIC_WITH_FUNCTION(min_element, = std::less<>)
QUBIC_WITH_FUNCTION(sort, = std::less<>)
#undef QUBIC_WITH_FUNCTION

#define QUBIC_WITH_VALUE(name)                                               \
  template <typename Range, typename Value, typename Projection = identity>  \
  constexpr auto name(Range&& range, const Value& value,                     \
                      Projection projection = {}) {                          \
    return ranges::name##_if(                                                \
        range, [&](const auto& each) { return each == value; }, projection); \
  }
QUBIC_WITH_VALUE(count)
QUBIC_WITH_VALUE(find)
#undef QUBIC_WITH_VALUE

template <typename First, typename Second>
constexpr auto mismatch(First&& first, Second&& second) {
  return std::mismatch(std::begin(first), std::end(first), std::begin(second),
                       std::end(second));
}

}  // namespace std::ranges

#endif
