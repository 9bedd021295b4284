// Reads a model from standard input and writes its diagram as SVG. It is a program of its own so that the command line
// need not load Qt's GUI libraries each time it starts.

#include "core/helper/helper_program.h"
#include "ui/diagram/model_picture.h"

#include <QGuiApplication>

#include <iostream>
#include <iterator>

int main(int argc, char** argv) {
    pathfront::exitWithParent();
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    const QGuiApplication application(argc, argv);
    const pathfront::SyntaxTree tree(std::string(std::istreambuf_iterator<char>(std::cin), {}));
    return std::cout << pathfront::modelPicture(tree) << std::flush ? 0 : 1;
}
