// The output of --json.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "tools/cli/arguments.h"

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(ordered_json& json, const std::optional<T>& value) {
    json = value ? ordered_json(*value) : ordered_json();
  }
};

namespace qubic::cli {

using Json = nlohmann::ordered_json;

// JSON holds only Unicode, while a file's name may be any bytes.
bool IsUtf8(const std::string& text);
// A name that is not UTF-8 is escaped, and ends in '/', as no file's name does.
std::string FileNameJson(const std::string& path);

// Adds --json.
void DeclareJson(CLI::App& app, bool& json);

// One line on stdout.
bool PrintJson(const Json& json);
// The same for a result that has both forms.
bool PrintResult(bool as_json, const Json& json, const std::string& line);

}  // namespace qubic::cli
