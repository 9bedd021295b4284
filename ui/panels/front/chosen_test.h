#pragma once

#include "ui/document/task.h"
#include "ui/panels/front/search_record.h"
#include "ui/panels/suite/suite.h"

#include <QWidget>

class QLabel;

namespace pathfront::inline panels {

/// Names the chosen test and lets the user pick it. If it does not show its target, offers the inputs that would.
class ChosenTest : public QWidget {
    Q_OBJECT

public:
    ChosenTest(const Document& document, Suite& suite);

    void choose(const FoundFront& found, std::optional<int> index);
    /// The same search has gone on. The test stays, even if a better one has taken its place.
    void follow(const FoundFront& found);

    /// Null if none is chosen.
    const TestCase* test() const { return choice_ ? &choice_->test : nullptr; }

    /// Its place on the front, while it has one.
    std::optional<int> index() const;

    QAction* pickAction() const { return pick_; }

    QList<QAction*> menuActions() const { return {pick_, extend_, simulate_}; }

Q_SIGNALS:
    /// test() has other steps.
    void changed();
    void simulationRequested(const pathfront::Trace& trace);

protected:
    bool event(QEvent* event) override;

private:
    struct Choice {
        TestCase test;
        FrontPoint point;
        bool weak = false;             ///< it is known not to show its target
        std::vector<Stimulus> further; ///< would show it
        bool extended = false;
    };

    void checkShowing();
    const TestCase* picked() const;
    void togglePick();
    void extend();
    void refresh();

    const Document& document_;
    Suite& suite_;
    QLabel* name_;
    QLabel* size_;
    QWidget* offer_;
    QLabel* weakness_;
    QAction* pick_;
    QAction* extend_;
    QAction* simulate_;
    FoundFront found_;
    std::optional<Choice> choice_;
    Task job_;
};

} // namespace pathfront::inline panels
