#pragma once

#include "ui/classroom/walk.h"
#include "ui/document/highlight.h"
#include "ui/document/selection.h"

#include <QTimer>
#include <QWidget>

class QButtonGroup;
class QComboBox;
class QLabel;
class QSlider;

namespace pathfront::inline canvas {
class DiagramView;
} // namespace pathfront::inline canvas

namespace pathfront::inline classroom {

class ArchiveChart;
class NeighbourTable;

/// The page that shows M-GEO_vsl at work, on the paper's example or on the open model.
class StepThrough : public QWidget {
    Q_OBJECT

public:
    StepThrough(const Document& document, Selection& selection, Highlight& highlight);

    const Walk& walk() const { return *walk_; }

    std::optional<ElementId> target() const { return target_; }

    /// Starts afresh, on a transition of the open model or else on the paper's example.
    void begin(std::optional<ElementId> target);

Q_SIGNALS:
    void changed();
    /// The user wants the page that was there before.
    void dismissed();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QLayout* buildHeader();
    QLayout* buildStages();
    QWidget* buildViews();
    QLayout* buildControls();
    QAction* addControl(const char* icon, const QString& text, const QString& help, const QList<QKeySequence>& keys,
                        std::function<void()> act);
    /// Holds the play, if it is on.
    void moveWalk(const std::function<void(Walk&)>& move);
    void followDocument();
    void adopt(std::shared_ptr<Walk> walk, std::optional<ElementId> target);
    void setPlaying(bool playing);
    void refresh();
    void pointAtString();

    const Document& document_;
    Highlight& highlight_;
    std::shared_ptr<Walk> walk_;
    std::optional<ElementId> target_; ///< of walk_
    MachineRef machine_;              ///< whose transitions are listed
    std::shared_ptr<const SyntaxTree> drawn_;
    std::uint64_t seed_ = 1;
    Task analysing_;
    QTimer player_;
    QComboBox* problems_;
    QLabel* progress_;
    QButtonGroup* stages_;
    QLabel* sentence_;
    NeighbourTable* neighbourTable_;
    DiagramView* diagram_;
    ArchiveChart* chart_;
    QSlider* tau_;
    QLabel* tauValue_;
    QAction* back_ = nullptr;
    QAction* play_ = nullptr;
};

} // namespace pathfront::inline classroom
