#include "engine/formats/game_reader.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/formats/board_builder.h"
#include "engine/formats/characters.h"
#include "engine/formats/file_form.h"
#include "engine/formats/words.h"

namespace qubic {
namespace {

constexpr char kLikeCellNumbers[] =
    "these look like cell numbers from 0 to 63, but a move is its layer, row "
    "and column: cell 27, which is 1 * 16 + 2 * 4 + 3, is written 123";

bool HasDigit(std::string_view text) {
  return std::any_of(text.begin(), text.end(), absl::ascii_isdigit);
}

}  // namespace

Place GameReader::PlaceOf(const TextLine& line, std::string_view part) const {
  return {source_, line.number, ColumnIn(line.text, part)};
}

template <typename Cause>
void GameReader::Warn(const TextLine& line, std::string_view part,
                      Cause cause) {
  if (file_.warnings.size() < kMaxWarnings) {
    file_.warnings.push_back({PlaceOf(line, part), cause()});
  } else {
    ++file_.more_warnings;
  }
}

void GameReader::Add(const TextLine& line) {
  if (!error_.ok() || in_second_game_) return;
  const std::optional<PageLink> link = FindPageLink(line.text);
  if (link.has_value() && std::exchange(follow_link_, false))
    return AddLink(line, *link);
  const TextLine blanked =
      annotations_.Blanked(line, [&](const Tag& tag) { AddTag(line, tag); });
  if (error_.ok() && !in_second_game_) AddBlanked(blanked);
}

void GameReader::AddTag(const TextLine& line, const Tag& tag) {
  if (!error_.ok() || in_second_game_) return;
  if (closing_result_.has_value() && has_main_line_) {
    in_second_game_ = true;
    Warn(line, tag.name, [] {
      return "a second game begins here; a file holds one, so the rest is "
             "ignored";
    });
  } else if (tag.IsStart()) {
    AddStart(line, tag.name, tag.value);
  } else if (EqualsIgnoringCase(tag.name, "FEN") && !tag.value.empty() &&
             !IsStartpos(tag.value)) {
    Warn(line, tag.value, [&] {
      return Quoted(tag.value) +
             " is not one-line notation, so the game does not start there";
    });
  } else if (EqualsIgnoringCase(tag.name, "Result") && !tagged_result_) {
    const std::optional<Outcome> outcome = ResultNamed(tag.value);
    tagged_result_ = {outcome.value_or(Outcome::kUnfinished),
                      std::string(tag.value), PlaceOf(line, tag.value)};
  }
}

void GameReader::AddBlanked(const TextLine& line) {
  const std::string_view text = Trimmed(WithoutComment(line.text));
  if (IsBlankLine(text)) return;
  if (const std::optional<Place> place =
          std::exchange(bare_start_, std::nullopt)) {
    return LooksLikeNotation(text) ? Start(text, PlaceOf(line, text))
                                   : Start("", *place);
  }
  if (const std::optional<std::string_view> notation = AfterStart(text)) {
    return AddStart(line, text, *notation);
  }
  AddMoves(line, text);
  // Once a line, since finding a column takes as long as the line is.
  const std::string_view opened = std::exchange(opened_on_line_, {});
  if (!opened.empty()) opened_ = PlaceOf(line, opened);
}

void GameReader::AddStart(const TextLine& line, std::string_view text,
                          std::string_view notation) {
  if (started_ || !tree_.main_line().moves().empty() || tree_.depth() > 0 ||
      !tree_.side_lines().empty()) {
    error_ = ErrorAt(PlaceOf(line, text),
                     "a game has one 'start' line, before its first move");
  } else if (notation.empty()) {
    bare_start_ = PlaceOf(line, notation);
  } else {
    Start(notation, PlaceOf(line, notation));
  }
}

// Faults after which nobody can tell which moves were meant.
absl::Status GameReader::CheckWholeFile() const {
  if (const std::optional<Place> place = annotations_.open_comment()) {
    return ErrorAt({source_, place->line, place->column},
                   "this '{' begins a comment, and no '}' ends it");
  }
  if (tree_.too_deep()) {
    return ErrorAt(opened_, absl::StrCat("side lines are nested more than ",
                                         GameTree::kMostDepth, " deep"));
  }
  if (tree_.depth() > 0) {
    return ErrorAt(opened_, "this '(' begins a side line, and no ')' ends it");
  }
  if (first_integer_.has_value() && cell_numbers_.detected()) {
    return ErrorAt(*first_integer_, kLikeCellNumbers);
  }
  return absl::OkStatus();
}

// An unfinished game may have been resigned, and "*" claims nothing.
void GameReader::CheckResult(const std::optional<ClaimedResult>& result) {
  if (!result.has_value() || result->outcome == Outcome::kUnfinished) return;
  const Position& last = file_.game.position();
  std::string other;
  if (last.finished()) {
    if (result->outcome != last.outcome())
      other = "the moves: " + WhyFinished(last);
  } else if (tagged_result_.has_value() &&
             tagged_result_->outcome != Outcome::kUnfinished &&
             tagged_result_->outcome != result->outcome) {
    other = "the tag's " + Quoted(tagged_result_->text);
  }
  if (other.empty()) return;
  file_.warnings.push_back(
      {result->place, absl::StrCat("the result ", Quoted(result->text),
                                   " contradicts ", other)});
}

absl::StatusOr<GameFile> GameReader::Finish(bool may_be_empty) {
  if (bare_start_.has_value()) Start("", *bare_start_);
  error_.Update(CheckWholeFile());
  if (!error_.ok()) return error_;
  file_.game = tree_.main_line();
  file_.side_lines = tree_.side_lines();
  CheckResult(tagged_result_);
  CheckResult(closing_result_);
  // A caller that has no --lenient to offer has no --one-based either.
  const char* hint = near_misses_ == NearMisses::kRefuse
                         ? "there is a 4 and no 0, but layer, row and column "
                           "run from 0 to 3: take 1 from each"
                         : "there is a 4 and no 0: if layer, row and column "
                           "run from 1 to 4, use --one-based";
  const bool from_one = numbering_ == Numbering::kFromZero &&
                        first_four_.has_value() && !has_zero_;
  if (!started_ && file_.game.moves().empty()) {
    if (!first_refusal_.has_value()) {
      if (may_be_empty) return std::move(file_);
      return ErrorAt({source_, 1, 1}, "no move found");
    }
    return ErrorAt(first_refusal_->place,
                   absl::StrCat("no move was accepted; ", first_refusal_->cause,
                                from_one ? "; " : "", from_one ? hint : ""));
  }
  if (from_one) {
    // First, since it explains the others, and so that no cap drops it.
    file_.warnings.insert(file_.warnings.begin(), {*first_four_, hint});
  }
  // The hint, and warnings about the start or the result, were not counted.
  for (; file_.warnings.size() > kMaxWarnings; ++file_.more_warnings) {
    file_.warnings.pop_back();
  }
  return std::move(file_);
}

void GameReader::Start(std::string_view notation, const Place& place) {
  const absl::StatusOr<GameFile> start =
      ParseStart(notation, place, near_misses_);
  error_ = start.status();
  if (!start.ok()) return;
  started_ = true;
  tree_.Start(start->game);
  file_.warnings.insert(file_.warnings.end(), start->warnings.begin(),
                        start->warnings.end());
}

void GameReader::AddLink(const TextLine& line, const PageLink& link) {
  has_main_line_ = has_bare_move_ = true;
  if (!link.start.empty())
    Start(UrlDecoded(link.start), PlaceOf(line, link.start));
  for (std::string_view rest = link.moves; !rest.empty();) {
    const std::string_view part = rest.substr(0, rest.find('.'));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    if (part.empty()) continue;
    const std::string text = UrlDecoded(part);
    if (const std::optional<WrittenMove> move = LoneMove(text)) {
      Play(line, part, *move);
    } else {
      Refuse(line, part, NotAMove(text));
    }
  }
  first_four_.reset();  // The page always counts from 0.
  const size_t count = tree_.main_line().moves().size();
  if (size_t at = 0;
      absl::SimpleAtoi(std::string(link.at), &at) && at < count) {
    Warn(line, link.at, [&] {
      return absl::StrCat("the page shows this game after ", at, " of its ",
                          count, " moves; all are read");
    });
  }
}

void GameReader::AddMoves(const TextLine& line, std::string_view text) {
  cell_numbers_.Add(text);
  if (cell_numbers_.count() > 0 && !first_integer_.has_value()) {
    first_integer_ = PlaceOf(line, text);
  }
  CellNumberDetector in_line;
  in_line.Add(text);
  if (in_line.count() > 3 && in_line.detected()) {
    return Refuse(line, text, absl::InvalidArgumentError(kLikeCellNumbers));
  }
  if (const std::optional<std::string_view> fault = FaultInMoves(text)) {
    return RefuseLine(line, text, *fault);
  }
  ForEachMove(
      text,
      [&](const WrittenMove& move) {
        CheckPlaceOfMove(line, move);
        Play(line, move.text, move);
      },
      [&](const Sign& sign) { AddSign(line, sign); }, cells_are_enclosed_);
}

void GameReader::RefuseLine(const TextLine& line, std::string_view text,
                            std::string_view fault) {
  const char* hint = "";
  if (FindPageLink(line.text).has_value()) {
    hint = " (a link is read only where it is the file's one game)";
  } else if (LooksLikeNotation(text)) {
    hint = " (to begin at a position, put 'start' before it)";
  } else if (CellsIn(text) == kRowCells &&
             text.find_first_of("XO") != text.npos) {
    hint = " (to begin at a board, write 'start' and its one-line notation)";
  } else if (fault != text) {
    hint = " (the whole line is ignored)";
  }
  Refuse(line, fault, NotAMove(fault), hint);
  // A slip must not turn the rest of a side line into the game, or the reverse.
  if (tree_.depth() == 0 && !HasDigit(text)) return;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(') AddSign(line, {Sign::kOpen, text.substr(i, 1)});
    if (text[i] == ')' && tree_.depth() > 0) tree_.Close();
  }
}

void GameReader::AddSign(const TextLine& line, const Sign& sign) {
  const bool in_main_line = tree_.depth() == 0;
  switch (sign.kind) {
    case Sign::kNumber:
    case Sign::kResumedNumber:
      if (in_main_line) CheckNumber(line, sign);
      break;
    case Sign::kOpen:
      if (!has_side_lines_) break;
      if (in_main_line && !tree_.too_deep()) opened_on_line_ = sign.text;
      tree_.Open();
      break;
    case Sign::kClose:
      if (!in_main_line) {
        tree_.Close();
      } else if (has_side_lines_) {
        Warn(line, sign.text, [] {
          return "this ')' has no '(', so the moves before it are played";
        });
      }
      break;
    case Sign::kResult:
      if (!in_main_line || closing_result_.has_value()) break;
      // Past the cap on warnings, its place is never shown.
      closing_result_ = {
          ResultNamed(sign.text).value_or(Outcome::kUnfinished),
          std::string(sign.text),
          file_.more_warnings == 0 ? PlaceOf(line, sign.text) : Place()};
  }
}

void GameReader::CheckNumber(const TextLine& line, const Sign& sign) {
  const int number = 2 * sign.number + (sign.kind == Sign::kNumber ? 0 : 1);
  if (const int last = std::exchange(last_number_, number); number <= last) {
    Warn(line, sign.text, [&] {
      return absl::StrCat("move number ", sign.number,
                          sign.number == last / 2
                              ? " repeats"
                              : absl::StrCat(" goes back from ", last / 2),
                          "; its move is played all the same (a side line "
                          "goes in parentheses)");
    });
  }
}

void GameReader::CheckPlaceOfMove(const TextLine& line,
                                  const WrittenMove& move) {
  const std::string_view part = move.text;
  if (move.alone_in_parentheses && has_side_lines_) {
    Warn(line, part, [&] {
      return Quoted(part) +
             " is read as a move; as a side line, write its cell as one word, "
             "such as (303)";
    });
  } else if (tree_.depth() == 0) {
    has_main_line_ = true;
    if (!move.enclosed) has_bare_move_ = true;
  } else if (!has_main_line_) {
    begins_in_side_line_ = true;
    Warn(line, part, [&] {
      return Quoted(part) +
             " is in a side line that has no move before it to replace";
    });
  }
  if (closing_result_.has_value() && tree_.depth() == 0) {
    Warn(line, part, [&] {
      return absl::StrCat(Quoted(part), " comes after the result ",
                          Quoted(closing_result_->text),
                          ", and is read as part of the same game");
    });
    closing_result_.reset();
  }
}

void GameReader::Play(const TextLine& line, std::string_view part,
                      const WrittenMove& move) {
  for (const int coordinate : move.coordinates) {
    has_zero_ = has_zero_ || coordinate == 0;
    if (coordinate == kSide && !first_four_.has_value())
      first_four_ = PlaceOf(line, part);
  }
  const absl::StatusOr<Cell> cell = CellOf(move, numbering_);
  const Player mover = tree_.current().position().mover();
  if (const absl::Status played = tree_.Play(cell); !played.ok()) {
    const bool renamed = cell.ok() && numbering_ == Numbering::kFromOne;
    return Refuse(line, part, played,
                  renamed ? " (messages count from 0)" : "");
  }
  if (move.player.value_or(mover) != mover) {
    Warn(line, part, [&] {
      const std::string name(1, Letter(mover));
      return absl::StrCat("it is ", name, "'s turn, not ",
                          std::string(1, Letter(Opponent(mover))), "'s; ",
                          Quoted(move.text), " is played for ", name);
    });
  }
}

void GameReader::Refuse(const TextLine& line, std::string_view part,
                        const absl::Status& refusal, const char* hint) {
  Warn(line, part, [&] {
    return absl::StrCat(tree_.depth() > 0 ? "in a side line, " : "",
                        IgnoredMoveText(tree_.current(), refusal), hint);
  });
  // A header, which has no digits, is seldom why no move was accepted.
  const bool has_digits = HasDigit(part);
  if (!first_refusal_.has_value() || (has_digits && !refused_digits_)) {
    refused_digits_ = has_digits;
    first_refusal_ = {PlaceOf(line, part), std::string(refusal.message())};
  }
}

}  // namespace qubic
