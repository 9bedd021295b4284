#include "tests/benchmarks-ui/search_benchmark.h"

#include "ui/canvas/canvas.h"
#include "ui/search/search_panel.h"

#include <QComboBox>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QHBoxLayout>
#include <QTest>

#include <ctime>

namespace pathfront {
namespace {

double threadMilliseconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

} // namespace

void waitDuringSearch(benchmark::State& run, const QString& path) {
    Document document;
    Selection selection{document};
    Spotlight spotlight;
    SearchSession session{document};
    Suite suite;
    QWidget window;
    auto* canvas = new Canvas(document, selection, spotlight);
    auto* panel = new SearchPanel(document, spotlight, session, suite);
    auto* layout = new QHBoxLayout(&window);
    layout->addWidget(canvas, 2);
    layout->addWidget(panel, 1);
    window.resize(1366, 700);
    window.show();
    document.replace(loadModel(path));
    if (!QTest::qWaitFor([&] { return document.machine() && canvas->isPainted(); }, 60'000)) {
        run.SkipWithError("the model did not open");
        return;
    }
    for (QComboBox* field : panel->findChildren<QComboBox*>()) {
        if (field->accessibleName() == "Algorithm") {
            field->setCurrentText("mgeo"); // it keeps every core busy for long enough
        }
    }

    double longestWait = 0;
    double longestWork = 0;
    double worked = threadMilliseconds();
    QElapsedTimer waited;
    QTimer probe;
    probe.setTimerType(Qt::PreciseTimer);
    QObject::connect(&probe, &QTimer::timeout, [&] {
        longestWait = std::max(longestWait, static_cast<double>(waited.restart()));
        const double before = std::exchange(worked, threadMilliseconds());
        longestWork = std::max(longestWork, worked - before);
    });
    const auto searchForAWhile = [&] {
        QEventLoop loop;
        QTimer::singleShot(std::chrono::seconds(3), &session, &SearchSession::stop);
        panel->menuActions().first()->trigger();
        QTimer::singleShot(std::chrono::milliseconds(3500), &loop, &QEventLoop::quit);
        loop.exec();
    };
    waited.start();
    probe.start(1);
    for ([[maybe_unused]] auto iteration : run) {
        searchForAWhile();
        spotlight.setTarget(document.machine()->model().transitions.back().id);
        searchForAWhile();
    }
    run.counters["longest_wait_ms"] = longestWait;
    run.counters["longest_work_ms"] = longestWork;
}

} // namespace pathfront
