#pragma once

namespace qubic {

// Such as "1.2.0".
const char* Version();

// What our engine gives as `id author`, by which a client knows it.
inline constexpr char kEngineAuthor[] = "The Qubic authors";

}  // namespace qubic
