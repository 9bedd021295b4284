#include "tests/ui/window/driver.h"

#include "core/io/files.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QSpinBox>
#include <QTreeView>

namespace pathfront::testing {

Driver::Driver() {
    preferences.setRecentFiles({});
    preferences.setTheme(Theme::System);
    applyTheme(Theme::System);
    for (const QTreeView* list : window.findChildren<QTreeView*>()) {
        // A tree widget's model is Qt's own, and cannot be asked anything once its widget is half destroyed.
        if (!list->inherits("QTreeWidget")) {
            new QAbstractItemModelTester(list->model(), list->model());
        }
    }
    QObject::connect(&dialogWatch_, &QTimer::timeout, &window, [this] { answerDialog(); });
    dialogWatch_.start(10);
    window.resize(1366, 700);
    window.show();
    waitUntil([this] { return window.isActiveWindow(); });
}

Driver::~Driver() {
    preferences.setPaneArrangement({});
}

void Driver::waitUntil(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, 60'000)) {
        throw std::runtime_error("waited in vain");
    }
}

QString Driver::write(const QString& name, std::string_view text) const {
    const QString path = QDir(folder.path()).filePath(name);
    writeFile(path, text);
    return path;
}

void Driver::openExample(const QString& title) {
    click(title);
    waitUntil([&] { return workspace.document.title() == title; });
    waitForDiagram();
}

void Driver::openText(const QString& name, std::string_view text) {
    const QString path = write(name, text);
    window.open(path);
    waitUntil([&] { return workspace.document.path() == path; });
    waitForDiagram();
}

void Driver::waitForDiagram() {
    QCoreApplication::processEvents();
    waitUntil([this] { return !find<DiagramView>()->isBusy(); });
}

void Driver::replaceText(std::string_view before, std::string_view after) {
    const std::size_t at = workspace.document.syntax()->text().find(before);
    if (at == std::string::npos) {
        throw std::runtime_error("the model has no '" + std::string(before) + "'");
    }
    const Span span = Span{0, static_cast<std::uint32_t>(before.size())}.shifted(at);
    workspace.document.edit("Replace", [&](Draft& draft) { draft.apply(TextEdit{span, std::string(after)}); });
}

void Driver::click(const QString& name) {
    QTest::mouseClick(find<QAbstractButton>(name), Qt::LeftButton);
}

void Driver::clickTransition(std::string_view name) {
    const std::vector<Transition>& transitions = workspace.document.machine()->model().transitions;
    const auto named = std::ranges::find(transitions, name, &Transition::declaredName);
    const ElementId id = transitions.at(named - transitions.begin()).id;
    const QPoint place = find<DiagramView>()->mapTo(&window, find<DiagramView>()->clickPoint(id).value());
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {}, place);
}

void Driver::clickPoint(int index) {
    QCoreApplication::processEvents();
    const auto* chart = find<FrontChart>();
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {}, chart->mapTo(&window, chart->positionOf(index)));
}

void Driver::clickRow(const QString& list, int row) {
    QCoreApplication::processEvents();
    auto* view = find<QTreeView>(list);
    const QModelIndex index = view->model()->index(row, 1);
    view->scrollTo(index);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
}

void Driver::press(const QKeySequence& keys) {
    window.activateWindow();
    waitUntil([this] { return window.isActiveWindow(); });
    QTest::keySequence(window.windowHandle(), keys);
}

void Driver::chooseFromMenu(const QStringList& titles) {
    const auto called = [](const QWidget* menu, const QString& title) {
        for (QAction* action : menu->actions()) {
            if (action->text().remove(u'&') == title) {
                return action;
            }
        }
        throw std::runtime_error("no menu item is called '" + title.toStdString() + "'");
    };
    QAction* action = called(window.menuBar(), titles.first());
    QTest::mouseClick(window.menuBar(), Qt::LeftButton, {}, window.menuBar()->actionGeometry(action).center());
    for (const QString& title : titles.mid(1)) {
        QMenu* menu = action->menu();
        waitUntil([menu] { return menu->isVisible(); });
        action = called(menu, title);
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
    }
}

void Driver::setOption(const QString& name, const QString& value) {
    if (!find<QAbstractButton>("Options")->isChecked()) {
        click("Options");
    }
    auto* field = find<QAbstractSpinBox>(name);
    QTest::keySequence(field, QKeySequence::SelectAll);
    QTest::keyClicks(field, value);
    click("Options");
}

void Driver::runBriefly() {
    setOption("Evaluations", "20000");
    setOption("Runs", "1");
    setOption("Restarts", "5");
    setOption("Max. length", "40");
    click("Run");
    waitUntil([this] { return workspace.search.status() == SearchSession::Status::Idle; });
    for (QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->accessibleName() == "Skip") {
            QTest::mouseClick(button, Qt::LeftButton);
        }
    }
}

QStringList Driver::column(const QString& list, int column) const {
    const QAbstractItemModel* model = find<QTreeView>(list)->model();
    QStringList cells;
    for (int row = 0; row < model->rowCount(); ++row) {
        cells << model->index(row, column).data().toString();
    }
    return cells;
}

bool Driver::shows(const QString& text) const {
    return std::ranges::any_of(window.findChildren<QLabel*>(),
                               [&](const QLabel* label) { return label->isVisible() && label->text().contains(text); });
}

void Driver::answerMessage(QMessageBox::StandardButton button) {
    answers_.emplace_back(button);
}

void Driver::answerFileDialog(const QString& path) {
    answers_.emplace_back(path);
}

void Driver::answerDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    // An answered dialog may still be open for a moment, or be waiting for another above it.
    if (dialog == nullptr || dialog->property("answered").toBool()) {
        return;
    }
    dialog->setProperty("answered", true);
    const auto* box = qobject_cast<QMessageBox*>(dialog);
    if (answers_.empty() || std::holds_alternative<QString>(answers_.front()) == (box != nullptr)) {
        dialog->reject();
        QFAIL(qPrintable("an unexpected dialog opened: " + dialog->windowTitle()));
    }
    const auto answer = answers_.front();
    answers_.pop_front();
    // Not from this timer's own slot: the answer may open another dialog, which the timer must be free to see.
    QTimer::singleShot(0, dialog, [this, dialog, box, answer] {
        if (box != nullptr) {
            messages << box->text();
            QTest::mouseClick(box->button(std::get<QMessageBox::StandardButton>(answer)), Qt::LeftButton);
            return;
        }
        auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
        QTest::keySequence(name, QKeySequence::SelectAll);
        QTest::keyClicks(name, std::get<QString>(answer));
        QTest::keyClick(name, Qt::Key_Return);
    });
}

} // namespace pathfront::testing
