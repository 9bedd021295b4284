#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;
class QToolButton;

namespace pathfront::inline window {

class ManualView;

/// The manual: its contents, one page, the way back, and a search of that page.
class HelpWindow : public QWidget {
    Q_OBJECT

public:
    /// Shows a topic such as "workbench.md#keys". Each window has its own, so that a modal dialog does not block it.
    static void open(QWidget* owner, const QString& topic);

private:
    explicit HelpWindow(QWidget* owner);

    QToolButton* stepButton(int steps, const char* icon, const QString& name, const QKeySequence& keys);
    void buildContents();
    void buildSearch();
    void search(int direction);
    void followPage();

    ManualView* view_;
    QListWidget* contents_;
    QToolButton* back_;
    QToolButton* forward_;
    QLineEdit* sought_;
    QLabel* matches_;
};

} // namespace pathfront::inline window
