#include "core/edit/graph_edits.h"
#include "core/model/input_error.h"
#include "tests/benchmarks-ui/search_benchmark.h"
#include "ui/canvas/canvas_actions.h"

#include <QApplication>
#include <QTest>
#include <benchmark/benchmark.h>

#include <iostream>

// Time is by the clock. CPU is that of the GUI thread alone, which says more on a busy machine.

namespace pathfront {
namespace {

struct OpenCanvas {
    explicit OpenCanvas(const QString& path) {
        canvas.resize(1200, 800);
        canvas.show();
        document.replace(loadModel(path));
        waitUntilPainted();
    }

    void waitUntilPainted() {
        while (!canvas.isPainted()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    }

    void frame() {
        canvas.update();
        QCoreApplication::processEvents();
    }

    /// Zooms in on the state that has the most transitions.
    const StateContent& busiestState() {
        const auto& states = canvas.diagram()->content().states;
        const StateContent& state =
            *std::ranges::max_element(states, {}, [](const auto& s) { return s.transitions.size(); });
        canvas.revealClosely(state.id);
        return state;
    }

    Document document;
    Selection selection{document};
    Spotlight spotlight;
    Canvas canvas{document, selection, spotlight};
    CanvasActions actions{canvas};
};

void openToOnScreen(benchmark::State& run, const QString& path) {
    for ([[maybe_unused]] auto iteration : run) {
        const OpenCanvas open(path);
    }
}

void dragFrame(benchmark::State& run, const QString& path) {
    OpenCanvas open(path);
    const QPoint start = *open.canvas.clickPoint(open.busiestState().id);
    QTest::mousePress(&open.canvas, Qt::LeftButton, {}, start);
    int step = 0;
    for ([[maybe_unused]] auto iteration : run) {
        QTest::mouseMove(&open.canvas, start + QPoint(20 + 3 * (++step % 40), 20));
        open.frame();
    }
    QTest::mouseRelease(&open.canvas, Qt::LeftButton);
}

void zoomFrame(benchmark::State& run, const QString& path) {
    OpenCanvas open(path);
    int step = 0;
    for ([[maybe_unused]] auto iteration : run) {
        step++ % 30 < 15 ? open.canvas.zoomIn() : open.canvas.zoomOut();
        open.frame();
    }
}

void editLabel(benchmark::State& run, const QString& path) {
    OpenCanvas open(path);
    const ElementId transition =
        open.canvas.diagram()->content().transitions.at(open.busiestState().transitions.at(0)).id;
    int step = 0;
    for ([[maybe_unused]] auto iteration : run) {
        open.canvas.drawing().setLabel(transition, "[" + std::to_string(++step) + " > 0]");
        open.frame();
    }
}

/// The first of these also stores the whole layout.
void moveState(benchmark::State& run, const QString& path) {
    OpenCanvas open(path);
    open.selection.set({open.busiestState().id});
    for ([[maybe_unused]] auto iteration : run) {
        QTest::keyClick(&open.canvas, Qt::Key_Right);
        open.frame();
    }
}

} // namespace
} // namespace pathfront

int main(int argc, char** argv) {
    using namespace pathfront;
    const QApplication application(argc, argv);
    benchmark::Initialize(&argc, argv);
    if (argc != 2) {
        std::cerr << "usage: pathfront-ui-benchmarks [--benchmark_...] MODEL.efsm\n";
        return 2;
    }
    const QString path = QString::fromLocal8Bit(argv[1]);
    const auto add = [&](const char* name, void (*body)(benchmark::State&, const QString&), int iterations) {
        benchmark::RegisterBenchmark(name, body, path)->Unit(benchmark::kMillisecond)->Iterations(iterations);
    };
    add("open", openToOnScreen, 1);
    add("drag_frame", dragFrame, 60);
    add("zoom_frame", zoomFrame, 60);
    add("edit_label", editLabel, 10);
    add("move_state", moveState, 10);
    add("wait_during_search", waitDuringSearch, 1);
    try {
        benchmark::RunSpecifiedBenchmarks();
    } catch (const InputError& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
