#pragma once

#include "ui/canvas/view/placement_memory.h"
#include "ui/diagram/layout/arrange.h"
#include "ui/document/task.h"

namespace pathfront::inline canvas {

/// Keeps a diagram in step with a model's text. An edit is followed at once and moves nothing; whatever needs Graphviz,
/// or every label set anew, happens in the background.
class DiagramSource : public QObject {
    Q_OBJECT

public:
    DiagramSource();

    /// Another model, or nothing for null.
    void setTree(std::shared_ptr<const SyntaxTree> tree);
    /// The same model after an edit.
    void updateTree(std::shared_ptr<const SyntaxTree> tree);
    /// Lays the diagram out again only if the text places no state.
    void setLabelMode(LabelMode mode);

    LabelMode labelMode() const { return labelMode_; }

    /// Shows one state that holds others alone, or the whole chart for 0. It ends if an edit takes that state away.
    void open(ElementId state);
    /// Goes out by one level.
    void openParent();

    ElementId opened() const { return diagram_ ? diagram_->content().opened : 0; }

    const std::shared_ptr<const SyntaxTree>& tree() const { return tree_; }

    /// For the layouts that follow.
    void setArrangeOptions(const ArrangeOptions& options) { options_ = options; }

    /// Works out a new place for everything, to suit a frame, and sends it with proposed(). The diagram stays as it is.
    void propose(FlowDirection direction, QSizeF frame);
    /// Likewise, but keeps how the states lie to one another; see tidied().
    void proposeTidying();
    /// Drops a proposal; any other layout ends at once as a plain one.
    void cancel();

    /// To be called before positions that the text lacks are stored, so that undoing shows them again.
    void keepPicture() { memory_.keepFor(*tree_); }

    bool isBusy() const { return job_ != Job::None; }

    /// Null until the first layout of a tree is ready.
    const std::shared_ptr<const Diagram>& diagram() const { return diagram_; }

    /// How an edited text would look, with these positions.
    Diagram diagramOf(const SyntaxTree& tree, Placement placement) const;
    /// What must move in an edited text that collapses or expands a state of the present diagram.
    Placement refitted(const SyntaxTree& tree, ElementId state) const;

Q_SIGNALS:
    /// `afresh` unless everything that was there before is where it was.
    void changed(bool afresh);
    void busyChanged(bool busy);
    void proposed(const pathfront::Placement& placement);
    /// Graphviz gave no layout, so a plain one is used. The message is plain text.
    void fellBack(const QString& message);

private:
    enum class Job { None, Placing, Typesetting, Opening, Proposing };

    void start(Job job, Placement known, const ArrangeOptions& options, ElementId opened = 0);

    void finish(std::shared_ptr<const Diagram> diagram, const QString& fallbackMessage);
    void setJob(Job job);
    void show(std::shared_ptr<const Diagram> diagram, bool afresh);

    std::shared_ptr<const SyntaxTree> tree_;
    std::shared_ptr<const SyntaxTree> treeOfJob_;
    std::shared_ptr<const Diagram> diagram_;
    LabelMode labelMode_ = LabelMode::Whole;
    ArrangeOptions options_;
    PlacementMemory memory_;
    Job job_ = Job::None;
    Task layouts_{Task::Kind::Latest, this};
};

} // namespace pathfront::inline canvas
