#pragma once

#include <QPointer>
#include <QWidget>

#include <array>

namespace pathfront::inline window {

/// Where the manual describes a class of widget.
struct HelpTopic {
    const char* widget;
    const char* topic;
};

inline constexpr auto kHelpTopics = std::to_array<HelpTopic>({
    {"WelcomePage", "workbench.md"},
    {"DiagramPane", "drawing.md#mouse-and-keys"},
    {"Outline", "editing.md#outline"},
    {"Inspector", "editing.md#forms"},
    {"TextView", "editing.md#text"},
    {"ProblemsView", "workbench.md#problems"},
    {"ImportView", "formats.md#in-the-window"},
    {"SimulatorPanel", "workbench.md#simulating"},
    {"SearchPanel", "workbench.md#from-a-model-to-tests"},
    {"OptionsForm", "workbench.md#options"},
    {"FrontView", "choosing.md#the-chart"},
    {"Overview", "choosing.md#all-targets"},
    {"BudgetPanel", "choosing.md#a-whole-suite"},
    {"DependencePane", "choosing.md#dependence"},
    {"GraphWindow", "choosing.md#dependence"},
    {"SuitePanel", "suites.md#in-the-window"},
    {"ExploreBar", "exploring.md#in-the-workbench"},
    {"RunPage", "running.md#in-the-workbench"},
    {"LogPanel", "logs.md#in-the-workbench"},
    {"ExportDialog", "export.md"},
    {"PathPanel", "paths.md#the-path-tab"},
    {"StudyPanel", "paths.md#the-study-tab"},
    {"StepThrough", "classroom.md#stepping-through-m-geo_vsl"},
    {"LessonBar", "classroom.md#lessons"},
});

/// That of the nearest widget at or above this one that has a topic, where tabs stand for their open page; or none.
QString helpTopicOf(const QWidget* widget);

/// Opens the manual at the part of a window, or the dialog of it, that was last clicked, entered or brought forward.
class ContextHelp : public QObject {
    Q_OBJECT

public:
    /// The window must have its panels already.
    explicit ContextHelp(QWidget* window);

    void open();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void notice(QWidget* widget);

    QWidget* window_;
    QPointer<QWidget> current_;
};

} // namespace pathfront::inline window
