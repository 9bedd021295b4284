#include "tests/speed/window_cases.h"

#include "core/formats/tests/export.h"
#include "core/io/files.h"
#include "tests/speed/program_cases.h"
#include "tests/speed/timed_window.h"
#include "ui/panels/export/export_dialog.h"
#include "ui/window/model_exporter.h"

#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace pathfront::speed {
namespace {

using testing::Driver;

void require(bool holds, const char* what) {
    if (!holds) {
        throw std::runtime_error(std::string("expected ") + what);
    }
}

Timing timeOpening(TimedWindow& bench) {
    const Document& document = bench.emptyWindow().workspace.document;
    return bench.time([&] { bench.openModel(); }, [&] { return document.machine() && bench.isIdle(); });
}

Timing timeDeepCheck(TimedWindow& bench) {
    Driver& user = bench.emptyWindow(true);
    return bench.time([&] { bench.openModel(); },
                      [&] { return user.workspace.document.machine() && !user.workspace.deep.isBusy(); });
}

Timing timeImport(TimedWindow& bench, const ModelFormat& format) {
    Driver& user = bench.emptyWindow();
    return bench.time([&] { user.window.open(bench.sample().path(Sample::fileIn(format))); },
                      [&] { return user.workspace.document.isOpen(); });
}

Timing timeWriter(TimedWindow& bench, const ModelFormat& format) {
    Driver& user = bench.modelWindow();
    const Document& document = user.workspace.document;
    const QString path = user.folder.filePath(Sample::fileIn(format));
    TimedWindow::chooseFile(path);
    const bool loses = !format.write(*document.syntax(), *document.compileResult().model).remarks.empty();
    if (loses) {
        user.answerMessage(QMessageBox::Ok);
    }
    user.messages.clear();
    return bench.time([&] { bench.trigger(format.title + "…", user.window.findChild<ModelExporter*>()); },
                      [&] { return QFileInfo::exists(path) && loses != user.messages.isEmpty(); });
}

Timing timeEdit(TimedWindow& bench, Driver& user, const TimedWindow::Action& edit) {
    bench.spoil();
    bench.commitTyping();
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the edit changes the text
    const std::string before = user.text();
    const Timing timing = bench.time(edit);
    require(user.text() != before, "a change to the text");
    return timing;
}

/// Zooms in on it, and gives a point that hits it.
QPoint showFirstState(TimedWindow& bench, Driver& user) {
    auto* view = user.find<DiagramView>();
    const ElementId state = std::ranges::find(view->diagram()->content().states, false, &StateContent::isContainer)->id;
    view->revealClosely(state);
    bench.commitTyping();
    return view->clickPoint(state).value();
}

Timing timeDragIn(TimedWindow& bench, Driver& user) {
    const QPoint start = showFirstState(bench, user);
    auto* view = user.find<DiagramView>();
    return timeEdit(bench, user, [&] {
        QTest::mousePress(view, Qt::LeftButton, {}, start);
        for (int frame = 1; frame <= 20; ++frame) {
            QTest::mouseMove(view, start + QPoint(3 * frame, 20));
            QTest::qWait(6);
        }
        QTest::mouseRelease(view, Qt::LeftButton, {}, start + QPoint(60, 20));
    });
}

Timing timeDrag(TimedWindow& bench) {
    return timeDragIn(bench, bench.modelWindow());
}

Timing timeNestedDrag(TimedWindow& bench) {
    Driver& user = bench.emptyWindow();
    user.window.open(user.write("chart.efsm", bench.sample().chart()));
    bench.commitTyping();
    return timeDragIn(bench, user);
}

Timing timeZoom(TimedWindow& bench) {
    bench.modelWindow();
    const Timing timing = bench.time([&] { bench.trigger("Zoom In"); });
    bench.trigger("Fit to Window");
    return timing;
}

Timing timeTyping(TimedWindow& bench) {
    Driver& user = bench.suiteWindow();
    user.press(Qt::CTRL | Qt::Key_E);
    user.press(Qt::CTRL | Qt::Key_End);
    QTest::keyClicks(user.window.focusWidget(), "var spare: int = 1");
    return timeEdit(bench, user, [&] { QTest::keyClick(user.window.focusWidget(), '2'); });
}

Timing timeLayout(TimedWindow& bench) {
    Driver& user = bench.modelWindow();
    bench.spoil();
    return bench.time([&] {
        bench.trigger("Left to Right");
        require(user.find<DiagramView>()->isBusy(), "a layout to begin");
    });
}

Timing timeSaving(TimedWindow& bench) {
    Driver& user = bench.modelWindow();
    user.replaceText("x > 500", "x > 501");
    bench.spoil();
    bench.commitTyping();
    return bench.time([&] { bench.trigger("Save"); }, [&] { return user.workspace.document.undoStack().isClean(); });
}

Timing timeReload(TimedWindow& bench) {
    Driver& user = bench.modelWindow();
    return timeEdit(bench, user, [&] {
        user.write(Sample::kModel, user.text() + "var spare: int\n");
        bench.trigger("Reload");
    });
}

Timing timeSavingTests(TimedWindow& bench) {
    Driver& user = bench.suiteWindow();
    const QString path = user.folder.filePath("saved.json");
    TimedWindow::chooseFile(path);
    return bench.time([&] { bench.trigger("Save Tests As…"); }, [&] { return user.workspace.suite.path() == path; });
}

void aimAtDeepest(TimedWindow& bench, Driver& user) {
    const std::vector<Transition>& transitions = user.workspace.document.machine()->model().transitions;
    user.workspace.highlight.setTarget(
        transitions[indexOf(transitions, bench.sample().deepPath().last().toStdString()).value()].id);
    bench.commitTyping();
}

Timing timeDependence(TimedWindow& bench) {
    Driver& user = bench.modelWindow();
    aimAtDeepest(bench, user);
    const Timing timing = bench.time([&] { user.click("Dependence"); });
    require(user.shows("affecting"), "the affecting transitions");
    user.click("Dependence");
    return timing;
}

Timing timeFront(TimedWindow& bench, const char* algorithm) {
    Driver& user = bench.modelWindow();
    aimAtDeepest(bench, user);
    user.find<QComboBox>("Algorithm")->setCurrentText(algorithm);
    user.setOption("Evaluations", kEvaluations);
    user.setOption("Runs", "1");
    bench.spoil(); // the replay of a search goes on after it
    return bench.time([&] { user.click("Run"); }, [&] { return user.workspace.search.latest() && bench.isIdle(); });
}

Timing timeCover(TimedWindow& bench, Criterion criterion) {
    Workspace& workspace = bench.modelWindow().workspace;
    workspace.assessment.setCriterion(criterion);
    return bench.time([&] { bench.trigger("Cover Everything"); },
                      [&] { return !workspace.cover.isRunning() && !workspace.suite.picks().empty(); });
}

Timing timeReplay(TimedWindow& bench) {
    const Workspace& workspace = bench.modelWindow().workspace;
    return bench.time([&] { bench.openSuite(); },
                      [&] { return !workspace.suite.picks().empty() && workspace.assessment.replays(); });
}

Timing timeCoverageReports(TimedWindow& bench) {
    const SuiteAssessment& assessment = bench.suiteWindow().workspace.assessment;
    bench.spoil();
    return bench.time(
        [&] { bench.trigger("Suite"); },
        [&] { return assessment.coverageOf(criterionNames().back().first) != nullptr && bench.isIdle(); });
}

Timing timeRun(TimedWindow& bench) {
    Driver& user = bench.suiteWindow();
    bench.spoil();
    bench.trigger("Suite");
    user.click("Run");
    user.workspace.assessment.setWatched(false);
    bench.commitTyping();
    auto* command = user.find<QLineEdit>("Adapter command");
    command->setText(serveCommand());
    const Timing timing = bench.time([&] { QTest::keyClick(command, Qt::Key_Return); },
                                     [&] { return !user.shows("Running…") && !user.shows("Shrinking…"); });
    require(user.column("Results", 1).count("passed") == std::ssize(user.workspace.suite.picks()), "all to pass");
    return timing;
}

Timing timeExport(TimedWindow& bench, int format) {
    Driver& user = bench.suiteWindow();
    ExportDialog dialog(user.workspace.document, user.workspace.suite.contents(), {}, {}, &user.window);
    dialog.show();
    auto* formats = user.find<QListWidget>("Format");
    formats->setCurrentRow(format == 0 ? 1 : 0);
    bench.commitTyping();
    const auto* save = user.find<QPushButton>("Export");
    return bench.time([&] { formats->setCurrentRow(format); }, [&] { return save->isEnabled(); });
}

void addFormatCases(std::vector<WindowCase>& cases) {
    for (const ModelFormat& format : modelFormats()) {
        if (format.read != nullptr) {
            cases.push_back({QString::fromStdString("import " + format.name),
                             [&format](TimedWindow& bench) { return timeImport(bench, format); }});
        }
    }
    for (const ModelFormat& format : modelFormats()) {
        if (format.write != nullptr) {
            cases.push_back({QString::fromStdString("write " + format.name),
                             [&format](TimedWindow& bench) { return timeWriter(bench, format); }});
        }
    }
    for (int format = 0; format < std::ssize(exportFormats()); ++format) {
        cases.push_back({QStringLiteral("export ") + exportFormats()[format].name,
                         [format](TimedWindow& bench) { return timeExport(bench, format); }});
    }
}

} // namespace

std::vector<WindowCase> windowCases() {
    std::vector<WindowCase> cases{{"open and lay out", timeOpening},
                                  {"check --deep", timeDeepCheck},
                                  {"zoom", timeZoom},
                                  {"drag a state", timeDrag},
                                  {"drag a nested state", timeNestedDrag},
                                  {"lay out again", timeLayout},
                                  {"type a character", timeTyping},
                                  {"save", timeSaving},
                                  {"reload", timeReload},
                                  {"deps ntscd", timeDependence},
                                  {"replay", timeReplay},
                                  {"save tests", timeSavingTests},
                                  {"mutate", timeCoverageReports},
                                  {"run", timeRun}};
    addFormatCases(cases);
    for (const auto& each : criterionNames()) {
        cases.push_back({QStringLiteral("suite ") + each.second.c_str(),
                         [each](TimedWindow& bench) { return timeCover(bench, each.first); }});
    }
    for (const auto& each : kAlgorithmNames) {
        cases.push_back({QStringLiteral("front ") + each.second,
                         [each](TimedWindow& bench) { return timeFront(bench, each.second); }});
    }
    return cases;
}

} // namespace pathfront::speed
