#include "tools/gui/server/server.h"

#include <civetweb.h>

#include <array>
#include <chrono>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/game_file.h"
#include "search/support/start_thread.h"
#include "system/system.h"
#include "tools/gui/server/api.h"
#include "tools/gui/server/assets.h"
#include "tools/gui/server/while_wanted.h"

namespace qubic::gui {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr std::string_view kApi = "/api/";
constexpr const char* kPlainText = "text/plain; charset=utf-8";
constexpr const char* kJson = "application/json";
// One byte more than a file may have, so that its reader gives the refusal.
constexpr size_t kLongestBody = kMaxGameFileBytes + 1;
constexpr std::chrono::milliseconds kPatience{5000};

// Any port will do, so that the page works through a tunnel.
bool IsLoopbackHost(std::string_view host) {
  const std::string_view name = host.substr(0, host.find(':'));
  const bool plain_port =
      host.find_first_not_of("0123456789", name.size() + 1) ==
      std::string_view::npos;
  return (name == kLoopback || name == "localhost") && plain_port;
}

// Without a length, the answer comes in chunks and ends with an empty one.
void SendHead(mg_connection* client, int status, const char* type,
              std::optional<size_t> length = std::nullopt) {
  mg_response_header_start(client, status);
  mg_response_header_add(client, "Content-Type", type, -1);
  mg_response_header_add(
      client, length ? "Content-Length" : "Transfer-Encoding",
      length ? absl::StrCat(*length).c_str() : "chunked", -1);
  mg_response_header_add_lines(
      client,
      "Content-Security-Policy: default-src 'self'; base-uri 'none'; "
      "frame-ancestors 'none'\r\nX-Content-Type-Options: nosniff\r\n"
      "Cache-Control: no-store\r\n");
  mg_response_header_send(client);
}

void Send(mg_connection* client, int status, const char* type,
          std::string_view text) {
  SendHead(client, status, type, text.size());
  if (std::string_view(mg_get_request_info(client)->request_method) != "HEAD") {
    mg_write(client, text.data(), text.size());
  }
}

// False once the client has hung up.
bool SendChunk(mg_connection* client, const std::string& text) {
  return mg_send_chunk(client, text.data(), text.size()) > 0;
}

// The page shows the text, so the library's own heading must not precede it.
void Refuse(mg_connection* client, int status, const std::string& cause) {
  Send(client, status, kPlainText, "error: " + cause);
}

// The library times each wait and not their sum, hence the small pieces.
std::optional<std::string> ReadBody(mg_connection* client, size_t length) {
  const Clock::time_point deadline = Clock::now() + kPatience;
  std::string body;
  std::array<char, 32> piece{};
  while (body.size() < length) {
    const int size = mg_read(client, piece.data(), piece.size());
    if (size <= 0 || Clock::now() > deadline) return std::nullopt;
    body.append(piece.data(), size);
  }
  return body;
}

void SendAsset(mg_connection* client, const std::string& path) {
  const std::string name = path == "/" ? "/index.html" : path;
  const auto asset = Assets().find(name);
  if (asset == Assets().end()) return Refuse(client, 404, "no such page");
  Send(client, 200, mg_get_builtin_mime_type(name.c_str()), asset->second);
}

// Sends a line for each of the engine's reports before it returns the answer.
// Empty lines find out whether the page has hung up, which stops the search.
std::string Await(mg_connection* client, const RouteAnswer& answer,
                  Engines& engines) try {
  const auto tell = [&](const EngineReport* news) {
    return SendChunk(client,
                     (news != nullptr ? ReportAnswer(*news) : "") + '\n');
  };
  if (const auto* search = std::get_if<Search>(&answer))
    return SearchWhileWanted(*search, [&] { return tell(nullptr); });
  const auto& request = std::get<ThinkRequest>(answer);
  const absl::StatusOr<EngineReport> report =
      (request.play ? engines.player : engines.analyst).Think(request, tell);
  if (report.ok()) return ReportAnswer(*report);
  if (absl::IsCancelled(report.status())) return "\n";  // No answer.
  std::string sentence = absl::StrCat(report.status().message(), ".");
  sentence[0] = absl::ascii_toupper(sentence[0]);
  return ErrorAnswer(sentence);
} catch (const std::bad_alloc& shortage) {
  return ErrorAnswer(absl::StrCat("error: ", ShortageText(shortage)));
}

// Another site can make a browser send requests here: its Origin gives it
// away, or its Host if it has pointed its own name at this machine.
void Answer(mg_connection* client, Engines& engines) {
  const char* host = mg_get_header(client, "Host");
  const char* origin = mg_get_header(client, "Origin");
  if (host == nullptr || !IsLoopbackHost(host)) {
    return Refuse(client, 403, "foreign Host");
  }
  if (origin != nullptr && origin != absl::StrCat("http://", host)) {
    return Refuse(client, 403, "foreign Origin");
  }
  const mg_request_info& request = *mg_get_request_info(client);
  const std::string_view method = request.request_method;
  const std::string path = request.local_uri;
  if (method == "GET" || method == "HEAD") return SendAsset(client, path);
  if (method != "POST") return Refuse(client, 405, "no such method");
  if (request.content_length < 0 ||
      mg_get_header(client, "Transfer-Encoding") != nullptr ||
      mg_get_header(client, "Content-Encoding") != nullptr) {
    return Refuse(client, 411, "a body must be plain, with a Content-Length");
  }
  const auto length = static_cast<size_t>(request.content_length);
  if (length > kLongestBody) {
    return Refuse(client, 413, "the request is too large");
  }
  const std::optional<std::string> body = ReadBody(client, length);
  if (!body) return Refuse(client, 408, "the request came too slowly");
  if (!path.starts_with(kApi)) return Refuse(client, 404, "no such page");

  const absl::StatusOr<RouteAnswer> answer =
      AnswerRoute(path.substr(kApi.size()), *body, engines.traits);
  if (!answer.ok()) {
    const int status = absl::IsUnimplemented(answer.status()) ? 404 : 400;
    return Send(client, status, kPlainText, ErrorText(answer.status()));
  }
  if (const auto* text = std::get_if<std::string>(&*answer))
    return Send(client, 200, kJson, *text);
  SendHead(client, 200, "application/x-ndjson");
  SendChunk(client, Await(client, *answer, engines));
  SendChunk(client, "");
}

// The library says nothing if it could not start the threads that answer.
bool ServesPage(int port) {
  constexpr int kWaitMs = 10'000;
  std::array<char, 100> error{};
  const std::unique_ptr<mg_connection, void (*)(mg_connection*)> self(
      mg_connect_client(kLoopback, port, 0, error.data(), error.size()),
      mg_close_connection);
  if (self == nullptr) return false;
  mg_printf(self.get(), "HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n");
  mg_get_response(self.get(), error.data(), error.size(), kWaitMs);
  const mg_response_info* response = mg_get_response_info(self.get());
  return response != nullptr && response->status_code == 200;
}

}  // namespace

absl::StatusOr<int> StartServer(Engines& engines, int port) {
  // Or else a lack of memory would pass for a port that is in use.
  RequireRoomForThread();
  os::SurviveBrokenPipes();
  mg_init_library(0);
  const std::string address = absl::StrCat(kLoopback, ":", port);
  const std::string patience = absl::StrCat(kPatience.count());
  // clang-format off
  std::array options = std::to_array<const char*>({
      "listening_ports", address.c_str(),
      "max_request_size", "65536",  // Of the request line and the headers.
      "request_timeout_ms", patience.c_str(),
      "num_threads", "64",  // A browser's idle spare connections hold one too.
      "tcp_nodelay", "1",
      nullptr});
  // clang-format on
  mg_callbacks callbacks{};
  // This takes every request, so the library never serves a file.
  callbacks.begin_request = [](mg_connection* client) {
    // The unread body of a refused request must not pass for a second one.
    mg_disable_connection_keep_alive(client);
    auto* own = static_cast<Engines*>(mg_get_request_info(client)->user_data);
    try {
      // The library's threads have too small a stack for a search.
      StartThread([&] { Answer(client, *own); }).get();
    } catch (const std::bad_alloc& shortage) {
      mg_send_http_error(client, 500, "%s", ShortageText(shortage));
    } catch (const std::exception& error) {
      Refuse(client, 500, error.what());
    }
    return 1;
  };
  const mg_context* http = mg_start(&callbacks, &engines, options.data());
  mg_server_port bound{};
  if (mg_get_server_ports(http, 1, &bound) != 1) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on port ", port,
                     ": it is in use or reserved; --port 0 takes a free one"));
  }
  if (!ServesPage(bound.port)) throw NoThread();
  return bound.port;
}

}  // namespace qubic::gui
