// Compiled with the executable models by header_test.cpp. Reads a script, and prints a line for each step.

#include <cstdio>
#include <cstring>

namespace runtime = pathfront_runtime_2;

void printHex(const std::string& text) {
    for (const char byte : text) {
        std::printf("%02x", byte & 0xff);
    }
}

// A statechart's state is text already.
const std::string& nameOf(const std::string& state) {
    return state;
}

void print(const runtime::Value& value) {
    using Kind = runtime::Value::Kind;
    long long number = value.integer;
    switch (value.kind) {
    case Kind::Unchecked: std::printf("_"); return;
    case Kind::Bool: std::printf("b%lld", number); return;
    case Kind::Int: std::printf("%lld", number); return;
    case Kind::Token: std::printf("#%lld", number); return;
    case Kind::Real: std::memcpy(&number, &value.real, sizeof number), std::printf("r%lld", number); return;
    case Kind::String: std::printf("s"), printHex(value.text); return;
    default: break;
    }
    std::printf("[");
    for (std::size_t i = 0; i < value.items.size(); ++i) {
        std::printf("%s", value.kind == Kind::Record ? (value.names[i] + ":").c_str() : "");
        print(value.items[i]);
        std::printf(",");
    }
    std::printf("]");
}

template <typename Machine>
void play(runtime::Outputs (*send)(Machine&, int)) {
    Machine* machine = nullptr;
    for (int choice = 0; std::scanf("%d", &choice) == 1 && choice != -2; std::printf("\n")) {
        try {
            machine = machine != nullptr ? machine : new Machine;
            const runtime::Outputs outputs = send(*machine, choice);
            printHex(nameOf(machine->state()));
            for (const auto transition : machine->fired()) {
                std::printf(" %d", static_cast<int>(transition));
            }
            for (const runtime::Output& output : outputs) {
                std::printf(" ");
                printHex(output.name);
                print(runtime::listOf(output.arguments));
            }
        } catch (const runtime::Fault& fault) {
            std::printf("%s", fault.what());
        }
    }
    delete machine;
}
