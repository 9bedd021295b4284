// Written by Pathfront. The next export replaces this file; your part is in STEM_adapter.h.
//
// Lets Pathfront drive your adapter:
//     c++ -std=c++17 -DPATHFRONT_BRIDGE STEM_bridge.cpp -o STEM_bridge
//     pathfront-cli run MODEL TESTS --adapter ./STEM_bridge
// Without that definition the file is empty, so it does no harm among the sources of the tests.
#ifdef PATHFRONT_BRIDGE

#include "STEM_driver.h"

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

inline Value messageFor(const pathfront_values::Output& given) {
    return pathfront_values::record({{"name", given.name}, {"args", given.arguments}});
}

inline Value messageFor(const pathfront_values::Reply& reply) {
    std::vector<Value> outputs;
    outputs.reserve(reply.outputs.size());
    for (const pathfront_values::Output& given : reply.outputs) {
        outputs.push_back(messageFor(given));
    }
    return reply.error ? pathfront_values::record({{"error", *reply.error}})
                       : pathfront_values::record({{"outputs", outputs}, {"state", reply.state}});
}

/// In one call, so that the lines of two threads do not mix.
inline void writeLine(std::FILE* replies, const Value& message) {
    std::ostringstream out;
    out.imbue(std::locale::classic());
    write(out, message);
    std::fputs((out.str() + '\n').c_str(), replies);
    std::fflush(replies);
}

} // namespace pathfront_bridge

int main() {
    // The protocol gets a channel of its own, so that what your system prints goes to standard error.
    std::FILE* replies = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    pathfront_values::Unasked::listener = [replies](const pathfront_values::Output& given) {
        pathfront_bridge::writeLine(replies,
                                    pathfront_values::record({{"event", pathfront_bridge::messageFor(given)}}));
    };
    std::unique_ptr<STEM_tests::Driver> driver;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream in(line);
        const pathfront_values::Value request = pathfront_bridge::readValue(in);
        const bool isReset = request.names.at(0) == "reset";
        if (isReset || !driver) {
            driver.reset();
            driver = std::make_unique<STEM_tests::Driver>();
        }
        const auto reply = isReset ? driver->reset() : driver->sendAll(request["input"].text, request["args"].items);
        pathfront_bridge::writeLine(replies, pathfront_bridge::messageFor(reply));
    }
}

#endif
