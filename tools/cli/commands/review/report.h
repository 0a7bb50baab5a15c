// Verdicts as text and as JSON, for `review`, `play` and `grade`.
#pragma once

#include <string>

#include "engine/game.h"
#include "search/teaching/review.h"
#include "tools/cli/json.h"

namespace qubic::review {

// The reasons as one clause, with no line end.
std::string Remarks(const MoveVerdict& verdict);
// The lines that show them, each after `indent` and with its end.
std::string ShownLines(const MoveVerdict& verdict, const std::string& indent);
cli::Json VerdictJson(const MoveVerdict& verdict, bool measured = false);

std::string ReviewText(const Game& game, const Review& review);
cli::Json ReviewJson(const Review& review, bool with_distances);

}  // namespace qubic::review
