#include "tests/ui/monkey/data_loss_oracle.h"

#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "ui/canvas/drawing/canvas.h"
#include "ui/editor/text/source_editor.h"
#include "ui/panels/suite/suite_panel.h"
#include "ui/window/model_page.h"
#include "ui/window/window_files.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileInfo>
#include <QMessageBox>
#include <QRegularExpression>
#include <QScopedValueRollback>

namespace pathfront::testing {
namespace {

std::string testsText(const TestSuite& suite) {
    return printTests({.tests = suite.tests});
}

/// Whether undoing every step gives `original`, and redoing them what there was before.
template <typename Stack>
bool undoesAndRedoes(Stack& stack, int steps, const std::function<std::string()>& content,
                     const std::string& original) {
    const std::string last = content();
    for (int step = 0; step < steps; ++step) {
        stack.undo();
    }
    const bool undone = content() == original;
    for (int step = 0; step < steps; ++step) {
        stack.redo();
    }
    return undone && content() == last;
}

} // namespace

DataLossOracle::DataLossOracle(MainWindow& window, MonkeyLog& log)
    : QObject(&window), window_(window), log_(log), document_(window.findChild<Canvas*>()->document()),
      suite_(window.findChild<SuitePanel*>()->context().suite) {
    if (document_.isOpen()) {
        begin();
    }
    qApp->installEventFilter(this);
    document_.listen(Document::Replaced, this, [this] {
        closing();
        begin();
    });
    document_.listen(Document::Edited, this, &DataLossOracle::edited);
    connect(&window, &MainWindow::closed, this, &DataLossOracle::closing);
    connect(window.findChild<WindowFiles*>(), &WindowFiles::saved, this, &DataLossOracle::saved);
    connect(&suite_, &Suite::aboutToChange, this, [this] {
        // One step may be made of several changes.
        if (!std::exchange(suiteIsChanging_, true) && suite_.undoStack().index() == 0 && !checking_) {
            originalTests_ = testsText(suite_.contents());
        }
    });
    connect(&suite_, &Suite::changed, this, [this] { suiteIsChanging_ = false; });
}

void DataLossOracle::begin() {
    original_ = kept_ = latest_ = document_.syntax()->text();
    tidied_.reset();
    discarded_ = false;
}

void DataLossOracle::edited() {
    if (checking_) {
        return;
    }
    ++log_.edits;
    const bool isFirst = latest_ == original_;
    latest_ = document_.syntax()->text();
    discarded_ = false;
    // A crowded import is laid out afresh unasked, and would be so again.
    const auto withoutLayout = [](const std::string& text) { return text.substr(0, text.rfind("\nlayout")); };
    const bool isImported = QFileInfo(document_.path()).isFile() && !document_.path().endsWith(u".efsm");
    if (isFirst && isImported && withoutLayout(latest_) == withoutLayout(original_)) {
        tidied_ = latest_;
    }
    if (QFileInfo(document_.path()).isFile() && readFile(document_.path()) == latest_) {
        kept_ = latest_;
    }
}

void DataLossOracle::saved(const QString& path) {
    ++log_.saves;
    if (path == document_.path()) {
        kept_ = readFile(path);
        expect(kept_ == document_.syntax()->text(), "the saved file is not the model");
    } else {
        expect(testsText(loadTests(path)) == testsText(suite_.contents()), "the saved file is not the suite");
    }
}

void DataLossOracle::closing() {
    log_.closings += latest_.empty() ? 0 : 1;
    expect(latest_ == kept_ || latest_ == tidied_ || discarded_,
           "an edited model was closed without the user's consent");
}

void DataLossOracle::checkForLoss() {
    if (!document_.isOpen() || !window_.findChild<ModelPage*>()->commitTyping()) {
        return;
    }
    suite_.commitTyping();
    ++log_.audits;
    const QScopedValueRollback checking(checking_, true);
    const auto model = [this] { return document_.syntax()->text(); };
    const auto tests = [this] { return testsText(suite_.contents()); };
    expect(undoesAndRedoes(document_, document_.undoStack().index(), model, original_),
           "undo and redo changed the model");
    expect(suite_.undoStack().index() == 0 ||
               undoesAndRedoes(suite_.undoStack(), suite_.undoStack().index(), tests, originalTests_),
           "undo and redo changed the suite");

    // Other characters may be shown as something else.
    static const QRegularExpression kUnusual("[^\n\t -~]");
    const auto* editor = window_.findChild<SourceEditor*>();
    const QString text = QString::fromStdString(model());
    expect(!editor->isVisible() || text.contains(kUnusual) || editor->toPlainText() == text,
           "the text view does not show the model");
}

bool DataLossOracle::eventFilter(QObject* watched, QEvent* event) {
    const auto* box = event->type() == QEvent::Show ? qobject_cast<QMessageBox*>(watched) : nullptr;
    if (box != nullptr && box->parentWidget() == &window_ && !box->text().contains("the tests of")) {
        connect(box, &QMessageBox::buttonClicked, this, [this, box](QAbstractButton* button) {
            discarded_ = discarded_ || box->standardButton(button) == QMessageBox::Discard;
        });
    }
    return false;
}

void DataLossOracle::expect(bool holds, const char* fault) {
    if (!holds) {
        log_.faults << fault;
    }
}

} // namespace pathfront::testing
