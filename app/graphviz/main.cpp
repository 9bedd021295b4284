#include "app/graphviz/run_layout.h"
#include "app/graphviz/run_parser.h"
#include "core/helper/helper_program.h"

#include <QFile>

#include <iostream>
#include <string_view>

// Graphviz is not thread-safe, cannot be interrupted and may exit on its own, so it gets a process to itself.
int main(int argc, char** argv) {
    QFile input;
    QFile output;
    const std::string_view command = argc == 2 ? argv[1] : "";
    if ((command != "layout" && command != "parse") || !input.open(stdin, QIODevice::ReadOnly) ||
        !output.open(stdout, QIODevice::WriteOnly)) {
        std::cerr << "pathfront-graphviz reads DOT and lays out diagrams for Pathfront, which starts it when needed.\n";
        return 2;
    }
    pathfront::exitWithParent();
    if (command == "parse") {
        return output.write(encode(pathfront::runParser(stdin))) > 0 && output.flush() ? 0 : 1;
    }
    const auto shape = pathfront::decodeShape(input.readAll());
    const auto layout = shape ? pathfront::runLayout(*shape) : std::nullopt;
    return layout && output.write(encode(*layout)) > 0 && output.flush() ? 0 : 1;
}
