#include "tools/python/binding/interface.h"

#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/diagnostic.h"
#include "search/support/start_thread.h"

namespace qubic::python {
namespace {

char* NewReply(char kind, std::string_view text) {
  char* const reply = static_cast<char*>(std::calloc(text.size() + 2, 1));
  if (reply == nullptr) return nullptr;
  reply[0] = kind;
  text.copy(reply + 1, text.size());
  return reply;
}

char* TextOrError(const std::function<std::string()>& work) try {
  return NewReply('=', work());
} catch (const cli::Failure& failure) {
  const absl::Status& error = failure.error;
  return NewReply(absl::IsResourceExhausted(error) ? 'M' : 'V',
                  ErrorPlace(error).empty() ? std::string(error.message())
                                            : ErrorText(error));
}

}  // namespace

char* ReplyWith(const std::function<std::string()>& work) noexcept {
  // A thread's first exception needs memory, and aborts if it finds none. This
  // call takes that memory while there is some.
  [[maybe_unused]] const volatile int primed = std::uncaught_exceptions();
  try {
    return TextOrError(work);
  } catch (const std::bad_alloc& shortage) {
    return NewReply('M', ShortageText(shortage));
  } catch (const std::exception& error) {
    return NewReply('R', error.what());
  }
}

std::string Numbers(const Position& position) {
  return absl::StrCat(position.own(), " ", position.other(), " ",
                      position.mover() == Player::kX ? kAllCells : 0);
}

std::string Numbers(const Game& game) {
  return absl::StrCat(Numbers(game.start()), " ",
                      absl::StrJoin(game.moves(), " "));
}

QUBIC_EXPORT void qubic_free(char* reply) { std::free(reply); }

QUBIC_EXPORT char* qubic_require_room_for_thread() {
  return Reply([] { RequireRoomForThread(); });
}

QUBIC_EXPORT void qubic_delete(Tool* tool) { delete tool; }

QUBIC_EXPORT char* qubic_clear(Tool* tool, const Limit* /*limit*/) {
  return Reply([&] { tool->Clear(); });
}

}  // namespace qubic::python
