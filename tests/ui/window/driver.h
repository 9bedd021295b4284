#pragma once

#include "ui/canvas/view/diagram_view.h"
#include "ui/panels/front/front_chart.h"
#include "ui/window/main_window.h"

#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>

#include <deque>

namespace pathfront::testing {

/// A fresh workbench, worked by mouse and keys. What cannot be done throws, which fails the running test.
class Driver {
public:
    Driver();
    ~Driver();

    /// The visible widget of a type, with this accessible name if one is given.
    template <typename Widget>
    Widget* find(const QString& name = {}) const {
        for (Widget* widget : window.findChildren<Widget*>()) {
            if (widget->isVisible() && (name.isEmpty() || widget->accessibleName() == name)) {
                return widget;
            }
        }
        throw std::runtime_error("nothing visible is called '" + name.toStdString() + "'");
    }

    static void waitUntil(const std::function<bool()>& condition);

    QString write(const QString& name, std::string_view text) const;
    void openExample(const QString& title);
    void openText(const QString& name, std::string_view text);
    void waitForDiagram();
    /// An edit as any view would make it, for tests of what follows from one.
    void replaceText(std::string_view before, std::string_view after);

    const std::string& text() const { return workspace.document.syntax()->text(); }

    void click(const QString& name);
    void clickTransition(std::string_view name);
    void clickPoint(int index);
    void clickRow(const QString& list, int row);
    void press(const QKeySequence& keys);
    void chooseFromMenu(const QStringList& titles);
    void setOption(const QString& name, const QString& value);
    /// Sets a small budget, presses Run, waits for the end and skips the replay.
    void runBriefly();

    QStringList column(const QString& list, int column) const;
    /// Whether any visible label contains the text.
    bool shows(const QString& text) const;

    // Dialogs block, so their answers are queued before whatever opens them.
    void answerMessage(QMessageBox::StandardButton button);
    void answerFileDialog(const QString& path);

    QTemporaryDir folder;
    Preferences preferences;
    Workspace workspace;
    MainWindow window{workspace, preferences};
    QStringList messages; ///< the text of each message box so far

private:
    void answerDialog();

    QTimer dialogWatch_;
    std::deque<std::variant<QMessageBox::StandardButton, QString>> answers_;
};

} // namespace pathfront::testing
