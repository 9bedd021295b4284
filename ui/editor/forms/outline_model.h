#pragma once

#include "ui/document/document.h"

#include <QAbstractItemModel>

#include "ui/editor/forms/invariant_status_view.h"
#include <array>
#include <map>
#include <set>

namespace pathfront::inline editor {

/// A model's declarations under a heading for each kind, and states under those that hold them. It changes only when
/// told to refresh, and then keeps the rows of elements that are still there.
class OutlineModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Group {
        States,
        Transitions,
        Variables,
        Constants,
        Types,
        Functions,
        Inputs,
        Events,
        Outputs,
        Invariants,
        Goals,
        GroupCount
    };

    OutlineModel(Document& document, QObject* parent);

    void refresh();
    /// Keeps the rows whose name, detail or tags hold the text.
    void setFilter(const QString& text);

    /// Shown from the next refresh on.
    void setStatusViews(InvariantStatusViews statusViews) { statusViews_ = std::move(statusViews); }

    /// 0 for a heading.
    ElementId elementAt(const QModelIndex& index) const;
    QModelIndexList indexesOf(const std::set<ElementId>& elements) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

Q_SIGNALS:
    void renameRefused(pathfront::ElementId element, const QString& name, const QString& reason);

private:
    struct Row {
        ElementId id = 0;
        std::shared_ptr<const Declaration> declaration;
        std::optional<Severity> severity;
        std::string problem;
        std::optional<InvariantStatusView> statusView;
        bool operator==(const Row&) const = default;
    };

    /// The root, a heading or a declaration. An index points to the parent of its node.
    struct Node {
        Row row;
        Node* parent = nullptr;
        std::vector<std::unique_ptr<Node>> children;
    };

    /// By the element that they stand under, or 0 for the heading.
    using RowsByParent = std::map<ElementId, std::vector<Row>>;

    const Node& nodeAt(const QModelIndex& index) const;
    const Row* rowAt(const QModelIndex& index) const;
    std::set<ElementId> elementsToShow() const;
    void findIndexes(const QModelIndex& parent, const std::set<ElementId>& elements, QModelIndexList& indexes) const;
    bool passes(const Declaration& declaration) const;
    void replaceRows(Node& node, const QModelIndex& at, RowsByParent& all);
    QVariant headingData(int group, int role) const;

    Document& document_;
    QString filter_;
    InvariantStatusViews statusViews_;
    Node root_;

    struct Tally {
        int declared = 0;
        int shown = 0;
        bool hasErrors = false;
    };

    std::array<Tally, GroupCount> tallies_{};
};

} // namespace pathfront::inline editor
