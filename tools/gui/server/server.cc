#include "tools/gui/server/server.h"

#include <civetweb.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <exception>
#include <future>
#include <optional>
#include <string_view>
#include <variant>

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

void Refuse(mg_connection* client, const absl::Status& error) {
  Send(client, absl::IsUnimplemented(error) ? 404 : 400, kPlainText,
       ErrorText(error));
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
  for (const Asset& asset : Assets()) {
    if (name == asset.path) {
      return Send(client, 200, mg_get_builtin_mime_type(name.c_str()),
                  asset.text);
    }
  }
  Refuse(client, 404, "no such page");
}

// A line for each report. Empty lines between them find out whether the page
// has hung up, which stops the search.
void StreamReports(mg_connection* client, const ThinkRequest& request,
                   ManagedEngine& engine) {
  SendHead(client, 200, "application/x-ndjson");
  const absl::Status status =
      engine.Think(request, [&](const EngineReport* report) {
        return SendChunk(client,
                         report != nullptr ? ReportLine(*report) : "\n");
      });
  if (!status.ok() && !absl::IsCancelled(status)) {
    SendChunk(client, FailureLine(status));
  }
  SendChunk(client, "");
}

// Spaces before a search's JSON find out whether the page has hung up.
void SendAnswer(mg_connection* client, const RouteAnswer& answer) {
  if (const auto* text = std::get_if<std::string>(&answer)) {
    return Send(client, 200, kJson, *text);
  }
  SendHead(client, 200, kJson);
  SendChunk(client, SearchWhileWanted(std::get<Search>(answer),
                                      [&] { return SendChunk(client, " "); }));
  SendChunk(client, "");
}

}  // namespace

// Another site can make a browser send requests here: its Origin gives it
// away, or its Host if it has pointed its own name at this machine.
void Server::Answer(mg_connection* client) {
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
  if (method == "GET" || method == "HEAD") {
    if (path != "/api/setup") return SendAsset(client, path);
    return Send(client, 200, kJson, AnswerSetup(engine_));
  }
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
  AnswerPost(client, path.substr(kApi.size()), *body);
}

void Server::AnswerPost(mg_connection* client, const std::string& route,
                        const std::string& body) {
  if (route == "think") {
    const absl::StatusOr<ThinkRequest> request = ParseThinkRequest(body);
    if (!request.ok()) return Refuse(client, request.status());
    return StreamReports(
        client, *request,
        request->task == ThinkMode::kPlay ? player_ : analyst_);
  }
  const char* given = mg_get_request_info(client)->query_string;
  const std::string_view query = given != nullptr ? given : "";
  std::string name(query.size() + 1, '\0');
  name.resize(std::max(0, mg_get_var(query.data(), query.size(), "name",
                                     name.data(), name.size())));
  const absl::StatusOr<RouteAnswer> answer = AnswerRoute(route, body, name);
  if (!answer.ok()) return Refuse(client, answer.status());
  SendAnswer(client, *answer);
}

Server::~Server() { mg_stop(http_); }

absl::StatusOr<int> Server::Start(int port) {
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
    auto* server = static_cast<Server*>(mg_get_request_info(client)->user_data);
    try {
      // The library's threads have too small a stack for a search.
      StartThread([&] { server->Answer(client); }).get();
    } catch (const std::bad_alloc& shortage) {
      mg_send_http_error(client, 500, "%s", ShortageText(shortage));
    } catch (const std::exception& error) {
      Refuse(client, 500, error.what());
    }
    return 1;
  };
  http_ = mg_start(&callbacks, this, options.data());
  mg_server_port bound{};
  if (mg_get_server_ports(http_, 1, &bound) == 1) return bound.port;
  return absl::UnavailableError(
      absl::StrCat("cannot listen on port ", port,
                   ": it is in use or reserved; --port 0 takes a free one"));
}

}  // namespace qubic::gui
