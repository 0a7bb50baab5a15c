#include "engine/diagnostic.h"

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"

namespace qubic {
namespace {

constexpr char kPlacePayload[] = "qubic/place";

std::string Prefix(const std::string& place) {
  return place.empty() ? "" : place + ": ";
}

}  // namespace

std::string Place::ToString() const {
  std::string text = source;
  if (line == 0) return text;
  absl::StrAppend(&text, text.empty() ? "" : ":", line);
  if (column != 0) absl::StrAppend(&text, ":", column);
  return text;
}

std::string Warning::ToString() const {
  return absl::StrCat(Prefix(place.ToString()), "warning: ", cause);
}

absl::Status ErrorAt(const Place& place, const std::string& cause) {
  absl::Status error = absl::InvalidArgumentError(cause);
  // Cord's constructor from a temporary is a template, whose symbol differs
  // between a recent clang and the g++ that built Abseil.
  const std::string text = place.ToString();
  error.SetPayload(kPlacePayload, absl::Cord(absl::string_view(text)));
  return error;
}

std::string ErrorPlace(const absl::Status& error) {
  return std::string(error.GetPayload(kPlacePayload).value_or(absl::Cord()));
}

std::string ErrorText(const absl::Status& error) {
  return absl::StrCat(Prefix(ErrorPlace(error)), "error: ", error.message());
}

}  // namespace qubic
