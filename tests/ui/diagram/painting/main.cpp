#include "tests/support/suite.h"

#include <QGuiApplication>

int main(int argc, char** argv) {
    const QGuiApplication application(argc, argv);
    return pathfront::testing::runSuites();
}
