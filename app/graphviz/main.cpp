#include "app/graphviz/run_layout.h"

#include <QFile>

#include <iostream>
#include <string_view>

// Graphviz is not thread-safe, cannot be interrupted and may exit on its own, so it gets a process to itself.
int main(int argc, char** argv) {
    QFile input;
    QFile output;
    if (argc != 2 || std::string_view(argv[1]) != "layout" || !input.open(stdin, QIODevice::ReadOnly) ||
        !output.open(stdout, QIODevice::WriteOnly)) {
        std::cerr << "pathfront-graphviz lays out diagrams for Pathfront, which starts it when needed.\n";
        return 2;
    }
    const auto shape = pathfront::decodeShape(input.readAll());
    const auto layout = shape ? pathfront::runLayout(*shape) : std::nullopt;
    return layout && output.write(encode(*layout)) > 0 && output.flush() ? 0 : 1;
}
