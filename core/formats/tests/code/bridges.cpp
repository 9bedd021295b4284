#include "core/formats/tests/code/bridges.h"

#include "core/formats/tests/text.h"

namespace pathfront::inline formats::exporting {
namespace {

constexpr std::string_view kPythonBridge =
    R"py("""Written by Pathfront. The next export replaces this file; your part is in @stem@_adapter.py.

Lets Pathfront drive your adapter: pathfront-cli run MODEL TESTS --adapter 'python3 @stem@_bridge.py'
"""

import json
import os
import sys
import traceback

ORIGINALS: dict[str, object] = {}  # what JSON would not give back as it was, such as a token that is a UUID


def as_json(value: object) -> object:
    if isinstance(value, dict):
        return {key: as_json(part) for key, part in value.items()}
    if isinstance(value, list):
        return [as_json(part) for part in value]
    if value is None or isinstance(value, (str, float)) or (isinstance(value, int) and -2**63 <= value < 2**64):
        return value
    plain = [as_json(part) for part in value] if isinstance(value, tuple) else repr(value)
    ORIGINALS[json.dumps(plain)] = value
    return plain


def from_json(value: object) -> object:
    if ORIGINALS and json.dumps(value) in ORIGINALS:
        return ORIGINALS[json.dumps(value)]
    if isinstance(value, dict):
        return {key: from_json(part) for key, part in value.items()}
    return [from_json(part) for part in value] if isinstance(value, list) else value


def main() -> None:
    # The protocol gets channels of its own, so that what your system prints goes to standard error.
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    from @stem@_driver import Driver

    for line in requests:
        try:
            request = json.loads(line)
            if request.get("reset"):
                ORIGINALS.clear()
                system = Driver()
                reply = system.reset()
            else:
                reply = system.send(request["input"], **{name: from_json(v) for name, v in request["args"].items()})
            outputs = [as_json(list(output) if isinstance(output, tuple) else output) for output in reply.outputs]
            answer = json.dumps({"outputs": outputs, "state": reply.state}, allow_nan=False, default=repr)
        except Exception as error:
            traceback.print_exc()
            answer = json.dumps({"error": f"{type(error).__name__}: {error}"})
        print(answer, file=replies, flush=True)


if __name__ == "__main__":
    main()
)py";

constexpr std::string_view kCppBridge =
    R"code(// Written by Pathfront. The next export replaces this file; your part is in @stem@_adapter.h.
//
// Lets Pathfront drive your adapter:
//     c++ -std=c++17 -DPATHFRONT_BRIDGE @stem@_bridge.cpp -o @stem@_bridge
//     pathfront-cli run MODEL TESTS --adapter ./@stem@_bridge
// Without that definition the file is empty, so it does no harm among the sources of the tests.
#ifdef PATHFRONT_BRIDGE

#include "@stem@_driver.h"

#include <cstdio>
#include <iostream>
#include <locale>
#include <memory>

#include <unistd.h>

namespace pathfront_bridge {

using pathfront_values::Value;

/// Pathfront escapes only ASCII characters.
inline std::string readString(std::istream& in) {
    const std::string letters = "bfnrt";
    std::string text;
    for (char c = 0; in.get(c) && c != '"'; text += c) {
        if (c != '\\' || !in.get(c)) {
            continue;
        }
        if (c == 'u') {
            std::string digits(4, '0');
            in.read(&digits[0], 4);
            c = static_cast<char>(std::stoi(digits, nullptr, 16));
        } else if (letters.find(c) != std::string::npos) {
            c = "\b\f\n\r\t"[letters.find(c)];
        }
    }
    return text;
}

inline Value readValue(std::istream& in) {
    char c = 0;
    in >> c;
    if (c == '"') {
        return readString(in);
    }
    if (c == '[' || c == '{') {
        Value value = c == '[' ? pathfront_values::list() : pathfront_values::record({});
        while ((in >> std::ws) && in.peek() != ']' && in.peek() != '}') {
            in.ignore(in.peek() == ',' ? 1 : 0);
            if (c == '{') {
                value.names.push_back(readValue(in).text);
                in.ignore(1);
            }
            value.items.push_back(readValue(in));
        }
        in.ignore(1);
        return value;
    }
    std::string word(1, c);
    while (in.peek() != EOF && in.peek() != ',' && in.peek() != ']' && in.peek() != '}') {
        word += static_cast<char>(in.get());
    }
    if (c == 't' || c == 'f' || c == 'n') {
        return c == 'n' ? Value("") : Value(c == 't');
    }
    if (word.find_first_of(".eE") == std::string::npos) {
        return std::stoll(word);
    }
    std::istringstream digits(word);
    digits.imbue(std::locale::classic());
    double real = 0;
    digits >> real;
    return real;
}

inline void write(std::ostream& out, const Value& value) {
    if (value.kind == Value::Kind::String) {
        out << '"';
        for (const char c : value.text) {
            if (c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ') {
                out << "\\u00" << c / 16 << "0123456789abcdef"[c % 16];
            } else {
                out << c;
            }
        }
        out << '"';
    } else if (value.kind == Value::Kind::List || value.kind == Value::Kind::Record) {
        const bool isRecord = value.kind == Value::Kind::Record;
        out << (isRecord ? '{' : '[');
        for (std::size_t i = 0; i < value.items.size(); ++i) {
            out << (i == 0 ? "" : ",");
            if (isRecord) {
                write(out, value.names[i]);
                out << ':';
            }
            write(out, value.items[i]);
        }
        out << (isRecord ? '}' : ']');
    } else if (value.kind == Value::Kind::Real) {
        const char* quote = std::isfinite(value.real) ? "" : "\"";
        out << quote << std::scientific << std::setprecision(16) << value.real << quote;
    } else {
        out << value;
    }
}

inline std::string lineFor(const pathfront_values::Reply& reply) {
    std::vector<Value> outputs;
    for (const pathfront_values::Output& given : reply.outputs) {
        outputs.push_back(pathfront_values::record({{"name", given.name}, {"args", given.arguments}}));
    }
    std::ostringstream out;
    out.imbue(std::locale::classic());
    write(out, reply.error ? pathfront_values::record({{"error", *reply.error}})
                           : pathfront_values::record({{"outputs", outputs}, {"state", reply.state}}));
    return out.str() + '\n';
}

} // namespace pathfront_bridge

int main() {
    // The protocol gets a channel of its own, so that what your system prints goes to standard error.
    std::FILE* replies = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::unique_ptr<@stem@_tests::Driver> driver;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream in(line);
        const pathfront_values::Value request = pathfront_bridge::readValue(in);
        const bool isReset = request.names.at(0) == "reset";
        if (isReset || !driver) {
            driver.reset();
            driver = std::make_unique<@stem@_tests::Driver>();
        }
        const auto reply = isReset ? driver->reset() : driver->sendAll(request["input"].text, request["args"].items);
        std::fputs(pathfront_bridge::lineFor(reply).c_str(), replies);
        std::fflush(replies);
    }
}

#endif
)code";

constexpr std::string_view kJavaBridge =
    R"java(// Written by Pathfront. The next export replaces this file; your part is in @stem@Adapter.java.
//
// Lets Pathfront drive your adapter:
//     javac @stem@Bridge.java
//     pathfront-cli run MODEL TESTS --adapter 'java @stem@Bridge'

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.Collectors;

class @stem@Bridge extends PathfrontValues {
    private final String line;
    private int at;

    private @stem@Bridge(String line) {
        this.line = line;
    }

    public static void main(String[] unused) throws IOException {
        // What your system prints goes to standard error, and so stays out of the protocol.
        PrintStream replies = System.out;
        System.setOut(System.err);
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        @stem@Driver driver = null;
        for (String line; (line = requests.readLine()) != null;) {
            Object answer;
            try {
                var request = (Map<?, ?>) new @stem@Bridge(line).read();
                Reply reply;
                if (request.containsKey("reset")) {
                    driver = new @stem@Driver();
                    reply = driver.reset();
                } else {
                    var arguments = (Map<?, ?>) request.get("args");
                    reply = driver.send((String) request.get("input"), arguments.values().toArray());
                }
                answer = fields("outputs", reply.outputs(), "state", reply.state());
            } catch (Exception | AssertionError error) {
                error.printStackTrace();
                answer = fields("error", error.toString());
            }
            replies.println(json(answer));
            replies.flush();
        }
        System.exit(0);
    }

    private boolean nextIs(String characters) {
        return characters.indexOf(line.charAt(at)) >= 0;
    }

    private Object read() {
        while (nextIs(" ,:")) {
            at++;
        }
        int start = at++;
        char first = line.charAt(start);
        if (first == '"') {
            return readString();
        }
        if (first == '[' || first == '{') {
            List<Object> items = new ArrayList<>();
            while (!nextIs("]}")) {
                items.add(read());
            }
            at++;
            return first == '[' ? items : fields(items.toArray());
        }
        while (!nextIs(",]}")) {
            at++;
        }
        String word = line.substring(start, at);
        if (Character.isLetter(first)) {
            return first == 'n' ? null : Boolean.valueOf(word);
        }
        return word.matches("-?[0-9]+") ? (Object) Long.valueOf(word) : (Object) Double.valueOf(word);
    }

    private String readString() {
        var text = new StringBuilder();
        for (char c; (c = line.charAt(at++)) != '"'; text.append(c)) {
            if (c != '\\') {
                continue;
            }
            c = line.charAt(at++);
            if (c == 'u') {
                c = (char) Integer.parseInt(line.substring(at, at + 4), 16);
                at += 4;
            } else if ("bfnrt".indexOf(c) >= 0) {
                c = "\b\f\n\r\t".charAt("bfnrt".indexOf(c));
            }
        }
        return text.toString();
    }

    private static String json(Object value) {
        if (value instanceof Output given) {
            return json(fields("name", given.name(), "args", given.arguments()));
        }
        if (value instanceof List<?> items) {
            return items.stream().map(item -> json(item)).collect(Collectors.joining(",", "[", "]"));
        }
        if (value instanceof Map<?, ?> map) {
            return map.keySet().stream().map(key -> json(key.toString()) + ":" + json(map.get(key)))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (value == null || value instanceof Boolean || value instanceof Number n && Double.isFinite(n.doubleValue())) {
            return String.valueOf(value);
        }
        var text = new StringBuilder();
        for (char c : value.toString().toCharArray()) {
            text.append(c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
        }
        return '"' + text.toString() + '"';
    }
}
)java";

} // namespace

ExportedFile pythonBridge(const std::string& stem) {
    return {stem + "_bridge.py", filled(kPythonBridge, {{"stem", stem}})};
}

ExportedFile cppBridge(const std::string& stem) {
    return {stem + "_bridge.cpp", filled(kCppBridge, {{"stem", stem}})};
}

ExportedFile javaBridge(const std::string& stem) {
    return {stem + "Bridge.java", filled(kJavaBridge, {{"stem", stem}})};
}

} // namespace pathfront::inline formats::exporting
