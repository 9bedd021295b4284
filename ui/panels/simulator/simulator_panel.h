#pragma once

#include "core/engine/simulation.h"
#include "core/search/random.h"
#include "ui/document/document.h"
#include "ui/document/highlight.h"
#include "ui/panels/suite/suite.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QStackedLayout;
class QTreeView;

namespace pathfront::inline panels {

class ClockView;
class HappeningsView;
class InputList;
class StepsView;
class VariablesModel;

/// Runs the document's machine by hand. After an edit, the inputs sent so far are sent again to the new machine.
class SimulatorPanel : public QWidget {
    Q_OBJECT

public:
    SimulatorPanel(const Document& document, Highlight& highlight, Suite& suite);
    ~SimulatorPanel() override;

public Q_SLOTS:
    /// Takes a trace's inputs as the steps to come, and stands at the start.
    void open(const pathfront::Trace& trace);
    /// Stops before the last input, with its arguments filled in, so that what it would do is on show.
    void openAtLastInput(const Trace& trace);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* buildControls();
    QLayout* buildTransport();
    void restart(const Trace& trace, std::size_t position);
    void offerInputs(Simulation* simulation);
    void send(const Stimulus& stimulus);
    void moveTo(std::size_t position);
    void showTrace();
    void showPosition();
    void showActiveStates();
    void setPlaying(bool playing);
    void playOneStep();
    void keepAsTest();

    const Document& document_;
    Highlight& highlight_;
    Suite& suite_;
    std::unique_ptr<Simulation> simulation_;
    Trace script_; ///< what was sent, kept while the model has errors
    std::size_t scriptPosition_ = 0;
    bool stale_ = true;
    bool updating_ = false;
    Random random_;
    QTimer player_;

    QStackedLayout* pages_;
    QLabel* state_;
    QLabel* outputs_;
    QLabel* refusal_; ///< why the steps end before those of the script do
    ClockView* clock_;
    InputList* inputs_;
    HappeningsView* happenings_;
    VariablesModel* variables_;
    QTreeView* variablesView_;
    StepsView* steps_;
    QAction* reset_;
    QAction* back_;
    QAction* forward_;
    QAction* play_;
    QAction* keep_;
};

} // namespace pathfront::inline panels
