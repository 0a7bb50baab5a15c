#include "tools/cli/json.h"

#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "tools/cli/console.h"

namespace qubic::cli {

struct Json::Value {
  nlohmann::ordered_json json;
};

Json::Json() : value_(std::make_unique<Value>()) {}
Json::Json(bool value) : Json() { value_->json = value; }
Json::Json(int64_t value) : Json() { value_->json = value; }
Json::Json(uint64_t value) : Json() { value_->json = value; }
Json::Json(double value) : Json() { value_->json = value; }
Json::Json(const std::string& value) : Json() { value_->json = value; }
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
  return value_->json.dump(-1, ' ', false,
                           nlohmann::ordered_json::error_handler_t::replace);
}

void DeclareJson(Options& options, bool* json) {
  options.Add("--json", json, "Print the result as JSON");
}

bool PrintJson(const Json& json) { return PrintLine(json.ToString()); }

}  // namespace qubic::cli
