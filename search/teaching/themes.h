// The kinds of exercise, and their answers.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "engine/cell.h"
#include "engine/position.h"
#include "search/budget.h"
#include "search/sequence.h"
#include "search/solver.h"

namespace qubic {

enum class Theme : uint8_t {
  // That query has an answer. A fork that works is a sequence of length 2.
  kWin,
  kBlock,
  kForce,
  kSequence,
  kQuiet,  // A win with no forced sequence, and only one winning move.
  kHold,   // A draw with no threat, and only one move that does not lose.
  // The course also asks for these.
  kDefend,  // Leave the opponent no forced sequence, and not by a threat.
  kThreat,  // Make a threat.
  kStrong,  // Take a strong cell.
};
inline constexpr std::array<const char*, 9> kThemeNames = {
    "win",  "block",  "force",  "sequence", "quiet",
    "hold", "defend", "threat", "strong"};
// Those by which positions are drawn and players are graded.
inline constexpr auto kExerciseThemeNames = std::span(kThemeNames).first<6>();

inline const char* ThemeName(Theme theme) {
  return kThemeNames[static_cast<int>(theme)];
}

// Nothing for a name that no theme has.
std::optional<Theme> ThemeNamed(std::string_view name);

// The right moves of a theme that needs no search; nothing for the others.
std::optional<Bitboard> BoardAnswers(const Position& position, Theme theme);

// The first theme that fits, of those that need no solver. Where there is none,
// a won position is kQuiet and a drawn one kHold.
std::optional<Theme> TacticalTheme(const Position& position);

// Whether the mover has neither a win at once nor a threat to block, apart from
// the one that `theme` asks for.
bool IsPure(const Position& position, std::optional<Theme> theme);

struct Exercise {
  Position position;
  // Every right move; for kSequence, all that begin a shortest sequence.
  Bitboard answers = 0;
  ForcedSequence sequence{};  // For kSequence, one of those.
};

struct ExerciseKind {
  Theme theme = Theme::kWin;
  std::optional<int> length{};  // For kSequence; any by default.
};

// Nothing unless `position` is proven to be of that kind. Only kQuiet and kHold
// use the solver, which they clear, and spend the budget.
std::optional<Exercise> AsExercise(const Position& position, ExerciseKind kind,
                                   Solver& solver, const Budget& budget);

}  // namespace qubic
