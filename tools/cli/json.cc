#include "tools/cli/json.h"

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"
#include "tools/cli/console.h"

namespace qubic::cli {
namespace {

bool IsAscii(std::string_view text) {
  return std::all_of(text.begin(), text.end(),
                     [](unsigned char c) { return c < 0x7F; });
}

// JSON holds only Unicode. In other text, such as some file names, each stray
// byte and each backslash is written as \xHH, so that no two become the same.
std::string AsUnicode(const std::string& text) {
  if (IsAscii(text)) return text;
  std::string escaped;
  bool is_unicode = true;
  for (std::string_view rest = text; !rest.empty();) {
    const char* begin = rest.data();
    const auto first = static_cast<unsigned char>(*begin);
    TakeCharacter(rest);
    const bool stray = first >= 0x80 && rest.data() == begin + 1;
    is_unicode = is_unicode && !stray;
    if (stray || first == '\\') {
      absl::StrAppendFormat(&escaped, "\\x%02X", first);
    } else {
      escaped.append(begin, rest.data());
    }
  }
  return is_unicode ? text : escaped;
}

// The same JSON, without the characters that would disturb a terminal.
std::string WithControlsEscaped(const std::string& json) {
  if (IsAscii(json)) return json;
  std::string escaped;
  for (std::string_view rest = json; !rest.empty();) {
    const char* begin = rest.data();
    const char32_t c = TakeCharacter(rest);
    const std::string_view character = Between(begin, rest.data());
    if (Printable(character) == character) {
      escaped += character;
    } else {
      absl::StrAppendFormat(&escaped, "\\u%04x", uint32_t{c});
    }
  }
  return escaped;
}

}  // namespace

struct Json::Value {
  nlohmann::ordered_json json;
};

Json::Json() : value_(std::make_unique<Value>()) {}
Json::Json(bool value) : Json() { value_->json = value; }
Json::Json(int64_t value) : Json() { value_->json = value; }
Json::Json(uint64_t value) : Json() { value_->json = value; }
Json::Json(double value) : Json() { value_->json = value; }
Json::Json(const std::string& value) : Json() {
  value_->json = AsUnicode(value);
}
Json::Json(const Json& other)
    : value_(std::make_unique<Value>(*other.value_)) {}
Json::~Json() = default;

Json& Json::operator=(const Json& other) {
  if (this != &other) *value_ = *other.value_;
  return *this;
}

Json Json::Array() {
  Json array;
  array.value_->json = nlohmann::ordered_json::array();
  return array;
}

Json Json::Object(const std::vector<std::pair<const char*, Json>>& members) {
  Json object;
  object.value_->json = nlohmann::ordered_json::object();
  for (const auto& [key, value] : members) object.Set(key, value);
  return object;
}

void Json::Append(const Json& value) {
  value_->json.push_back(value.value_->json);
}

void Json::Set(const std::string& key, const Json& value) {
  value_->json[key] = value.value_->json;
}

void Json::Merge(const Json& object) {
  for (const auto& member : object.value_->json.items()) {
    value_->json[member.key()] = member.value();
  }
}

std::string Json::ToString() const {
  return WithControlsEscaped(value_->json.dump(
      -1, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

Json FileNameJson(const std::string& path) {
  const std::string name = AsUnicode(path);
  return name == path ? name : name + '/';
}

void DeclareJson(Options& options, bool* json) {
  options.Add("--json", json, "Print the result as JSON");
}

bool PrintJson(const Json& json) { return PrintLine(json.ToString()); }

}  // namespace qubic::cli
