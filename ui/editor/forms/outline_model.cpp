#include "ui/editor/forms/outline_model.h"

#include "core/edit/blocks.h"
#include "core/edit/declarations.h"
#include "ui/editor/text/completion.h"
#include "ui/editor/text/detail_delegate.h"
#include "ui/editor/text/notice.h"
#include "ui/editor/text/shown_text.h"
#include "ui/widgets/controls.h"

#include <ranges>
#include <unordered_map>

namespace pathfront::inline editor {
namespace {

std::optional<OutlineModel::Group> groupOf(const Declaration& declaration) {
    switch (declaration.kind) {
    case DeclarationKind::State: return OutlineModel::States;
    case DeclarationKind::Transition: return OutlineModel::Transitions;
    case DeclarationKind::Variable: return OutlineModel::Variables;
    case DeclarationKind::Constant: return OutlineModel::Constants;
    case DeclarationKind::Enum:
    case DeclarationKind::Record: return OutlineModel::Types;
    case DeclarationKind::Function:
    case DeclarationKind::Procedure: return OutlineModel::Functions;
    case DeclarationKind::Input: return declaration.isEvent ? OutlineModel::Events : OutlineModel::Inputs;
    case DeclarationKind::Output: return OutlineModel::Outputs;
    case DeclarationKind::Invariant: return OutlineModel::Invariants;
    case DeclarationKind::Goal: return OutlineModel::Goals;
    default: return std::nullopt;
    }
}

QIcon iconOfStatus(const InvariantStatusView& statusView) {
    switch (statusView.kind) {
    case InvariantStatusView::Kind::Proved: return themedIcon("check", Tone::Picked);
    case InvariantStatusView::Kind::Broken: return themedIcon("error", Tone::Error);
    case InvariantStatusView::Kind::Unknown: break;
    }
    return themedIcon("waiting", Tone::Quiet);
}

} // namespace

OutlineModel::OutlineModel(Document& document, QObject* parent) : QAbstractItemModel(parent), document_(document) {
    for (int group = 0; group < GroupCount; ++group) {
        root_.children.push_back(std::make_unique<Node>(Node{.parent = &root_}));
    }
}

void OutlineModel::setFilter(const QString& text) {
    filter_ = text.trimmed();
    refresh();
}

bool OutlineModel::passes(const Declaration& declaration) const {
    const auto holds = [this](std::string_view text) { return toQString(text).contains(filter_, Qt::CaseInsensitive); };
    return filter_.isEmpty() || holds(declaration.name.text) || holds(declaration.input.text) ||
           holds(detailOf(declaration)) ||
           std::ranges::any_of(declaration.tags, [&](const Name& tag) { return holds('@' + tag.text); });
}

// The states around one that passes the filter are shown too.
std::set<ElementId> OutlineModel::elementsToShow() const {
    std::set<ElementId> shown;
    for (const auto& entry : std::views::reverse(document_.syntax()->entries())) {
        if (groupOf(*entry.declaration) && (shown.contains(entry.id) || passes(*entry.declaration))) {
            shown.insert({entry.id, entry->kind == DeclarationKind::State ? entry.parent : 0});
        }
    }
    return shown;
}

void OutlineModel::refresh() {
    if (!document_.isOpen()) {
        return;
    }
    std::unordered_map<ElementId, const Diagnostic*> worst;
    for (const Diagnostic& problem : document_.problems()) {
        const Diagnostic*& kept = worst[ownerOf(*document_.syntax(), problem)];
        kept = kept == nullptr || problem.severity < kept->severity ? &problem : kept;
    }
    const std::set<ElementId> shown = filter_.isEmpty() ? std::set<ElementId>() : elementsToShow();
    std::array<RowsByParent, GroupCount> rows;
    tallies_ = {};
    for (const auto& entry : document_.syntax()->entries()) {
        const auto group = groupOf(*entry.declaration);
        if (!group) {
            continue;
        }
        Tally& tally = tallies_.at(*group);
        // A region has a row, but is no state.
        const int weight = entry->isRegion ? 0 : 1;
        tally.declared += weight;
        if (!filter_.isEmpty() && !shown.contains(entry.id)) {
            continue;
        }
        Row& row = rows.at(*group)[*group == States ? entry.parent : 0].emplace_back(Row{entry.id, entry.declaration});
        if (const auto statusView = statusViews_.find(entry.id); statusView != statusViews_.end()) {
            row.statusView = statusView->second;
        }
        if (const auto found = worst.find(entry.id); found != worst.end()) {
            row.severity = found->second->severity;
            row.problem = found->second->message;
        }
        tally.shown += weight;
        tally.hasErrors = tally.hasErrors || row.severity == Severity::Error;
    }
    for (int group = 0; group < GroupCount; ++group) {
        replaceRows(*root_.children[group], index(group, 0), rows.at(group));
        Q_EMIT dataChanged(index(group, 0), index(group, 0), {DetailDelegate::kDetailRole, Qt::DecorationRole});
    }
}

void OutlineModel::replaceRows(Node& node, const QModelIndex& at, RowsByParent& all) {
    const auto own = all.extract(node.row.id);
    const std::vector<Row> rows = own ? std::move(own.mapped()) : std::vector<Row>();
    auto& old = node.children;
    const auto same = [](const std::unique_ptr<Node>& a, const Row& b) { return a->row.id == b.id; };
    const auto head =
        static_cast<int>(std::mismatch(old.begin(), old.end(), rows.begin(), rows.end(), same).first - old.begin());
    const auto tail = static_cast<int>(
        std::mismatch(old.rbegin(), old.rend() - head, rows.rbegin(), rows.rend() - head, same).first - old.rbegin());
    if (const int end = static_cast<int>(old.size()) - tail; end > head) {
        beginRemoveRows(at, head, end - 1);
        old.erase(old.begin() + head, old.begin() + end);
        endRemoveRows();
    }
    if (const int end = static_cast<int>(rows.size()) - tail; end > head) {
        std::vector<std::unique_ptr<Node>> added;
        for (int i = head; i < end; ++i) {
            added.push_back(std::make_unique<Node>(Node{rows[i], &node}));
        }
        beginInsertRows(at, head, end - 1);
        old.insert(old.begin() + head, std::move_iterator(added.begin()), std::move_iterator(added.end()));
        endInsertRows();
    }
    int first = -1;
    int last = -1;
    for (int i = 0; i < std::ssize(rows); ++i) {
        if (old[i]->row != rows[i]) {
            old[i]->row = rows[i];
            first = first < 0 ? i : first;
            last = i;
        }
        if (!old[i]->children.empty() || all.contains(rows[i].id)) {
            replaceRows(*old[i], index(i, 0, at), all);
        }
    }
    if (first >= 0) {
        Q_EMIT dataChanged(index(first, 0, at), index(last, 0, at));
    }
}

const OutlineModel::Node& OutlineModel::nodeAt(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<const Node*>(index.constInternalPointer())->children.at(index.row()) : root_;
}

const OutlineModel::Row* OutlineModel::rowAt(const QModelIndex& index) const {
    const Row& row = nodeAt(index).row;
    return row.id == 0 ? nullptr : &row;
}

ElementId OutlineModel::elementAt(const QModelIndex& index) const {
    const Row* row = rowAt(index);
    return row == nullptr ? 0 : row->id;
}

QModelIndexList OutlineModel::indexesOf(const std::set<ElementId>& elements) const {
    QModelIndexList indexes;
    findIndexes({}, elements, indexes);
    return indexes;
}

void OutlineModel::findIndexes(const QModelIndex& parent, const std::set<ElementId>& elements,
                               QModelIndexList& indexes) const {
    const auto& children = nodeAt(parent).children;
    for (int row = 0; row < std::ssize(children); ++row) {
        if (elements.contains(children[row]->row.id)) {
            indexes << index(row, 0, parent);
        }
        if (!children[row]->children.empty()) {
            findIndexes(index(row, 0, parent), elements, indexes);
        }
    }
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, &nodeAt(parent)) : QModelIndex();
}

QModelIndex OutlineModel::parent(const QModelIndex& child) const {
    const auto* node = static_cast<const Node*>(child.constInternalPointer());
    if (node == nullptr || node->parent == nullptr) {
        return {};
    }
    const auto& siblings = node->parent->children;
    const auto own = std::ranges::find_if(siblings, [node](const auto& each) { return each.get() == node; });
    return createIndex(static_cast<int>(own - siblings.begin()), 0, node->parent);
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    return static_cast<int>(nodeAt(parent).children.size());
}

int OutlineModel::columnCount(const QModelIndex& /*parent*/) const {
    return 1;
}

QVariant OutlineModel::headingData(int group, int role) const {
    const Tally& tally = tallies_.at(group);
    switch (role) {
    case Qt::DisplayRole:
        return QStringList{tr("States"),  tr("Transitions"), tr("Variables"), tr("Constants"),
                           tr("Types"),   tr("Functions"),   tr("Inputs"),    tr("Events"),
                           tr("Outputs"), tr("Invariants"),  tr("Goals")}
            .at(group);
    case DetailDelegate::kDetailRole:
        return filter_.isEmpty() ? QLocale().toString(tally.declared)
                                 : QStringLiteral("%L1/%L2").arg(tally.shown).arg(tally.declared);
    case Qt::DecorationRole: return tally.hasErrors ? iconOf(Severity::Error) : QVariant();
    case Qt::FontRole: return headingFont(QFont());
    default: return {};
    }
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    const Row* row = rowAt(index);
    if (row == nullptr) {
        return index.isValid() ? headingData(index.row(), role) : QVariant();
    }
    const Declaration& declaration = *row->declaration;
    constexpr std::size_t kLongestTip = 600;
    switch (role) {
    case Qt::DisplayRole: return declaration.name ? toQString(declaration.name.text) : tr("(no name)");
    case Qt::EditRole: return toQString(declaration.name.text);
    case DetailDelegate::kDetailRole: return row->statusView ? row->statusView->word : toQString(detailOf(declaration));
    case Qt::DecorationRole:
        return row->statusView ? iconOfStatus(*row->statusView) : row->severity ? iconOf(*row->severity) : QVariant();
    case Qt::AccessibleDescriptionRole: return toQString(row->problem);
    case Qt::ToolTipRole:
        return plainToolTip(toQString(declaration.slice(declaration.code).substr(0, kLongestTip)) +
                            (row->severity ? u'\n' + toQString(row->problem) : QString()) +
                            (row->statusView ? u'\n' + row->statusView->explanation : QString()));
    default: return {};
    }
}

bool OutlineModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const ElementId element = elementAt(index);
    const QString name = value.toString().trimmed();
    if (element == 0 || role != Qt::EditRole || name == data(index, role)) {
        return false;
    }
    const QString refusal =
        document_.edit(tr("Rename to %1").arg(name), [&](Draft& draft) { rename(draft, element, name.toStdString()); });
    if (!refusal.isEmpty()) {
        Q_EMIT renameRefused(element, name, refusal);
    }
    return refusal.isEmpty();
}

Qt::ItemFlags OutlineModel::flags(const QModelIndex& index) const {
    if (rowAt(index) == nullptr) {
        return index.isValid() ? Qt::ItemIsEnabled : Qt::NoItemFlags;
    }
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable;
}

} // namespace pathfront::inline editor
