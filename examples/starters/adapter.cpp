// An adapter to start from. Copy it, and put your system in place of the turnstile.
//
//     c++ -std=c++17 adapter.cpp -o adapter
//     pathfront-cli run turnstile.efsm tests.json --adapter ./adapter
//
// Standard output belongs to the protocol, so print your logs to standard error.

#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <type_traits>

/// A request's values as text, by their paths: "input", "args.cents", "args.order.size", "args.items.0".
using Request = std::map<std::string, std::string>;

template <typename Scalar>
std::string json(const Scalar& value) {
    std::ostringstream out;
    if constexpr (std::is_arithmetic_v<Scalar>) {
        out << std::boolalpha << std::setprecision(17) << value;
    } else {
        out << '"' << std::hex << std::setfill('0');
        for (const unsigned char c : std::string(value)) {
            c < ' ' || c == '"' || c == '\\' ? out << "\\u" << std::setw(4) << int{c} : out << c;
        }
        out << '"';
    }
    return out.str();
}

struct Outputs {
    template <typename... Arguments>
    void add(const std::string& name, const Arguments&... arguments) {
        text += (text.empty() ? "[" : ",[") + (json(name) + ... + (',' + json(arguments))) + ']';
    }

    std::string text;
};

/// Yours to change. A new one is made before each test.
struct System {
    void send(const std::string& input, const Request& request, Outputs& outputs) {
        if (input == "coin" && state == "Locked") {
            paid += std::stoll(request.at("args.cents"));
            if (paid >= 50) {
                state = "Open";
                outputs.add("unlock", paid - 50);
            }
        } else if (input == "push" && state == "Open") {
            state = "Locked";
            paid = 0;
        } else if (input == "push") {
            outputs.add("show", "Pay first");
        }
    }

    std::string state = "Locked"; // or "", to leave states unchecked
    long long paid = 0;
};

/// A string without its quotes, or a number or truth value as it is written.
std::string scalarAt(const char*& at) {
    const std::string escapes = "b\bf\fn\nr\rt\t\"\"\\\\//";
    std::string text;
    if (*at != '"') {
        for (; *at != ',' && *at != ']' && *at != '}' && *at != '\0'; ++at) {
            text += *at;
        }
        return text;
    }
    for (++at; *at != '"'; ++at) {
        if (*at != '\\') {
            text += *at;
        } else if (*++at != 'u') {
            text += escapes[escapes.find(*at) + 1];
        } else { // Pathfront writes only control characters so
            text += static_cast<char>(std::stoi(std::string(at + 1, 4), nullptr, 16));
            at += 4;
        }
    }
    ++at;
    return text;
}

void flatten(const char*& at, const std::string& path, Request& request) {
    const auto skipSeparators = [&at] {
        while (*at == ' ' || *at == ',' || *at == ':') {
            ++at;
        }
    };
    skipSeparators();
    if (*at != '{' && *at != '[') {
        request[path] = scalarAt(at);
        return;
    }
    const bool isObject = *at++ == '{';
    for (int index = 0; *at != '}' && *at != ']'; ++index) {
        skipSeparators();
        const std::string key = isObject ? scalarAt(at) : std::to_string(index);
        flatten(at, path.empty() ? key : path + '.' + key, request);
    }
    ++at;
}

int main() {
    System system;
    for (std::string line; std::getline(std::cin, line);) {
        try {
            Request request;
            const char* at = line.c_str();
            flatten(at, "", request);
            Outputs outputs;
            if (request.count("reset") > 0) {
                system = System();
            } else {
                system.send(request.at("input"), request, outputs);
            }
            std::cout << R"({"outputs": [)" << outputs.text << R"(], "state": )" << json(system.state) << '}';
        } catch (const std::exception& error) {
            std::cout << R"({"error": )" << json(error.what()) << '}';
        }
        std::cout << std::endl;
    }
}
