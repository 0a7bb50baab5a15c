#include "tools/gui/server/server.h"

#include <civetweb.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <exception>
#include <future>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/game_file.h"
#include "system/system.h"
#include "tools/gui/server/api.h"
#include "tools/gui/server/assets.h"
#include "tools/gui/server/while_wanted.h"

namespace qubic::gui {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr const char* kPlainText = "text/plain; charset=utf-8";
constexpr const char* kJson = "application/json";
// One byte more than a file may have, so that its reader gives the refusal.
constexpr size_t kLongestBody = kMaxGameFileBytes + 1;
constexpr std::chrono::milliseconds kPatience{5000};

struct Refusal {
  int status;
  const char* cause;
};

// Any port will do, so that the page works through a tunnel.
bool IsLoopbackHost(std::string_view host) {
  const std::string_view name = host.substr(0, host.find(':'));
  const bool plain_port =
      host.find_first_not_of("0123456789", name.size() + 1) ==
      std::string_view::npos;
  return (name == kLoopback || name == "localhost") && plain_port;
}

const char* MediaType(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".json")) return kJson;
  if (name.ends_with(".svg")) return "image/svg+xml";
  return kPlainText;
}

}  // namespace

// One request and its answer. A connection carries only one, so that the unread
// body of a refused request cannot pass for a second.
class Server::Exchange {
 public:
  explicit Exchange(mg_connection* connection)
      : connection_(connection), request_(*mg_get_request_info(connection)) {}

  std::string_view method() const { return request_.request_method; }
  std::string_view path() const { return request_.local_uri; }
  const std::string& body() const { return body_; }

  std::string Parameter(const char* name) const {
    const std::string_view query =
        request_.query_string != nullptr ? request_.query_string : "";
    std::string value(query.size() + 1, '\0');
    value.resize(std::max(0, mg_get_var(query.data(), query.size(), name,
                                        value.data(), value.size())));
    return value;
  }

  // Another site can make a browser send requests here: its Origin gives it
  // away, or its Host if it has pointed its own name at this machine.
  std::optional<Refusal> Admit() {
    const std::string host = Header("Host").value_or("");
    if (!IsLoopbackHost(host)) return Refusal{403, "foreign Host"};
    if (Header("Origin") && Header("Origin") != "http://" + host) {
      return Refusal{403, "foreign Origin"};
    }
    if (method() == "GET" || method() == "HEAD") return std::nullopt;
    if (method() != "POST") return Refusal{405, "no such method"};
    if (request_.content_length < 0 || Header("Transfer-Encoding") ||
        Header("Content-Encoding")) {
      return Refusal{411, "a body must be plain, with a Content-Length"};
    }
    if (static_cast<size_t>(request_.content_length) > kLongestBody) {
      return Refusal{413, "the request is too large"};
    }
    if (!ReadBody()) return Refusal{408, "the request came too slowly"};
    return std::nullopt;
  }

  void Send(int status, const char* type, std::string_view text) {
    SendHead(status, type, absl::StrCat("Content-Length: ", text.size()));
    if (method() != "HEAD") Write(text);
  }

  void Fail(const absl::Status& error) {
    Send(absl::IsUnimplemented(error) ? 404 : 400, kPlainText,
         ErrorText(error));
  }

  // An answer in parts, which ends with an empty one.
  void BeginParts(const char* type) {
    SendHead(200, type, "Transfer-Encoding: chunked");
  }
  // False once the client has hung up.
  bool SendPart(std::string_view text) {
    return Write(absl::StrCat(absl::Hex(text.size()), "\r\n", std::string(text),
                              "\r\n"));
  }

 private:
  std::optional<std::string> Header(const char* name) const {
    const char* value = mg_get_header(connection_, name);
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
  }

  // The library times each wait and not their sum, hence the small pieces.
  bool ReadBody() {
    if (Header("Expect")) Write("HTTP/1.1 100 Continue\r\n\r\n");
    const Clock::time_point deadline = Clock::now() + kPatience;
    std::array<char, 32> piece{};
    while (body_.size() < static_cast<size_t>(request_.content_length)) {
      const int size = mg_read(connection_, piece.data(), piece.size());
      if (size <= 0 || Clock::now() > deadline) return false;
      body_.append(piece.data(), size);
    }
    return true;
  }

  void SendHead(int status, const char* type, const std::string& length) {
    Write(absl::StrCat(
        "HTTP/1.1 ", status, " ", mg_get_response_code_text(nullptr, status),
        "\r\nContent-Type: ", type, "\r\n", length,
        "\r\nContent-Security-Policy: default-src 'self'; base-uri 'none'; "
        "frame-ancestors 'none'\r\nX-Content-Type-Options: nosniff"
        "\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n"));
  }

  bool Write(std::string_view bytes) {
    return mg_write(connection_, bytes.data(), bytes.size()) ==
           static_cast<int>(bytes.size());
  }

  mg_connection* connection_;
  const mg_request_info& request_;
  std::string body_;
};

void Server::Answer(Exchange& exchange) {
  if (const std::optional<Refusal> refusal = exchange.Admit()) {
    return exchange.Send(refusal->status, kPlainText,
                         absl::StrCat("error: ", refusal->cause));
  }
  const std::string_view path = exchange.path();
  if (exchange.method() != "POST") {
    if (path == "/api/setup") {
      return exchange.Send(200, kJson, AnswerSetup(engine_));
    }
    const std::string_view name = path == "/" ? "/index.html" : path;
    for (const Asset& asset : Assets()) {
      if (name.starts_with('/') && name.substr(1) == asset.name) {
        return exchange.Send(200, MediaType(asset.name), asset.text);
      }
    }
  } else if (path == "/api/think") {
    return StreamReports(exchange);
  } else if (constexpr std::string_view kApi = "/api/";
             path.starts_with(kApi)) {
    return AnswerPost(std::string(path.substr(kApi.size())), exchange);
  }
  exchange.Send(404, kPlainText, "error: no such page");
}

// A line for each report. Empty lines between them find out whether the page
// has hung up, which stops the search.
void Server::StreamReports(Exchange& exchange) {
  const absl::StatusOr<ThinkRequest> request =
      ParseThinkRequest(exchange.body());
  if (!request.ok()) return exchange.Fail(request.status());
  ManagedEngine& engine =
      request->task == ThinkMode::kPlay ? player_ : analyst_;
  exchange.BeginParts("application/x-ndjson");
  const absl::Status status =
      engine.Think(*request, [&](const EngineReport* report) {
        return exchange.SendPart(report != nullptr ? ReportLine(*report)
                                                   : "\n");
      });
  if (!status.ok() && !absl::IsCancelled(status)) {
    exchange.SendPart(FailureLine(status));
  }
  exchange.SendPart("");
}

// Spaces before a search's JSON find out whether the page has hung up.
void Server::AnswerPost(const std::string& route, Exchange& exchange) {
  const absl::StatusOr<RouteAnswer> answer =
      AnswerRoute(route, exchange.body(), exchange.Parameter("name"));
  if (!answer.ok()) return exchange.Fail(answer.status());
  if (const auto* text = std::get_if<std::string>(&*answer)) {
    return exchange.Send(200, kJson, *text);
  }
  exchange.BeginParts(kJson);
  exchange.SendPart(SearchWhileWanted(std::get<Search>(*answer),
                                      [&] { return exchange.SendPart(" "); }));
  exchange.SendPart("");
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
  callbacks.begin_request = [](mg_connection* connection) {
    mg_disable_connection_keep_alive(connection);
    Exchange exchange(connection);
    auto* server =
        static_cast<Server*>(mg_get_user_data(mg_get_context(connection)));
    try {
      // The library's threads have too small a stack for a search.
      std::async(std::launch::async, [&] { server->Answer(exchange); }).get();
    } catch (const std::exception& error) {
      exchange.Send(500, kPlainText, absl::StrCat("error: ", error.what()));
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
