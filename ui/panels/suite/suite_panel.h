#pragma once

#include "ui/panels/suite/suite_context.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QTabWidget;

namespace pathfront::inline panels {

class CoverBar;
class TestsPage;

/// The suite: its tests, what they cover, and the means to cover the rest.
class SuitePanel : public QWidget {
    Q_OBJECT

public:
    SuitePanel(const SuiteContext& context, QAction* save);

    const SuiteContext& context() const { return context_; }

    /// For the menu bar.
    QList<QAction*> coverActions() const;

    QAction* exportAction() const { return export_; }

    /// Adds a tab that shades the diagram itself. Its action opens it, and has a button under the other tabs. So does
    /// a second one, whose button shows only while the first is disabled.
    void addView(QWidget* view, const QString& title, const QString& help, QAction* action, QAction* second = nullptr);

Q_SIGNALS:
    void simulationRequested(const pathfront::Trace& trace);
    /// `all` is the whole suite; `selected` has the ids of the tests that are selected in the list, if any.
    void exportRequested(const pathfront::TestSuite& all, const std::set<std::string>& selected);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void showFileState();
    void tell(const QString& outcome);
    void shade();

    SuiteContext context_;
    CoverBar* cover_;
    QTabWidget* tabs_;
    TestsPage* tests_;
    QWidget* goals_;
    QWidget* requirements_;
    QLabel* outcome_;
    QLabel* fileState_;
    QAction* export_;
    QBoxLayout* footer_;
    QList<QWidget*> addedViews_;
};

} // namespace pathfront::inline panels
