#include "ui/editor/forms/outline_model.h"

#include "core/edit/declarations.h"
#include "ui/editor/text/completion.h"
#include "ui/editor/text/detail_delegate.h"
#include "ui/editor/text/notice.h"
#include "ui/editor/text/shown_text.h"
#include "ui/widgets/controls.h"

#include <unordered_map>

namespace pathfront::inline editor {
namespace {

std::optional<OutlineModel::Group> groupOf(DeclarationKind kind) {
    switch (kind) {
    case DeclarationKind::State: return OutlineModel::States;
    case DeclarationKind::Transition: return OutlineModel::Transitions;
    case DeclarationKind::Variable: return OutlineModel::Variables;
    case DeclarationKind::Constant: return OutlineModel::Constants;
    case DeclarationKind::Enum:
    case DeclarationKind::Record: return OutlineModel::Types;
    case DeclarationKind::Function: return OutlineModel::Functions;
    case DeclarationKind::Input: return OutlineModel::Inputs;
    case DeclarationKind::Output: return OutlineModel::Outputs;
    case DeclarationKind::Invariant: return OutlineModel::Invariants;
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

OutlineModel::OutlineModel(Document& document, QObject* parent) : QAbstractItemModel(parent), document_(document) {}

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

void OutlineModel::refresh() {
    if (!document_.isOpen()) {
        return;
    }
    std::unordered_map<ElementId, const Diagnostic*> worst;
    for (const Diagnostic& problem : document_.problems()) {
        const Diagnostic*& kept = worst[problem.element];
        kept = kept == nullptr || problem.severity < kept->severity ? &problem : kept;
    }
    std::array<std::vector<Row>, GroupCount> rows;
    totals_ = {};
    for (const auto& entry : document_.syntax()->entries()) {
        const auto group = groupOf(entry->kind);
        if (!group) {
            continue;
        }
        ++totals_.at(*group);
        if (passes(*entry.declaration)) {
            Row& row = rows.at(*group).emplace_back(Row{entry.id, entry.declaration});
            if (const auto statusView = statusViews_.find(entry.id); statusView != statusViews_.end()) {
                row.statusView = statusView->second;
            }
            if (const auto found = worst.find(entry.id); found != worst.end()) {
                row.severity = found->second->severity;
                row.problem = found->second->message;
            }
        }
    }
    for (int group = 0; group < GroupCount; ++group) {
        replaceRows(group, std::move(rows.at(group)));
        Q_EMIT dataChanged(index(group, 0), index(group, 0), {DetailDelegate::kDetailRole, Qt::DecorationRole});
    }
}

void OutlineModel::replaceRows(int group, std::vector<Row> rows) {
    std::vector<Row>& old = rows_.at(group);
    const QModelIndex heading = index(group, 0);
    const auto same = [](const Row& a, const Row& b) { return a.id == b.id; };
    const auto head = static_cast<int>(std::ranges::mismatch(old, rows, same).in1 - old.begin());
    const auto tail = static_cast<int>(
        std::mismatch(old.rbegin(), old.rend() - head, rows.rbegin(), rows.rend() - head, same).first - old.rbegin());
    if (const int end = static_cast<int>(old.size()) - tail; end > head) {
        beginRemoveRows(heading, head, end - 1);
        old.erase(old.begin() + head, old.begin() + end);
        endRemoveRows();
    }
    if (const int end = static_cast<int>(rows.size()) - tail; end > head) {
        beginInsertRows(heading, head, end - 1);
        old.insert(old.begin() + head, rows.begin() + head, rows.begin() + end);
        endInsertRows();
    }
    const auto first = static_cast<int>(std::ranges::mismatch(old, rows).in1 - old.begin());
    if (first < std::ssize(old)) {
        const auto last = old.rend() - std::mismatch(old.rbegin(), old.rend(), rows.rbegin()).first - 1;
        old = std::move(rows);
        Q_EMIT dataChanged(index(first, 0, heading), index(static_cast<int>(last), 0, heading));
    }
}

const OutlineModel::Row* OutlineModel::rowAt(const QModelIndex& index) const {
    return index.internalId() == 0 ? nullptr : &rows_.at(index.internalId() - 1).at(index.row());
}

ElementId OutlineModel::elementAt(const QModelIndex& index) const {
    const Row* row = rowAt(index);
    return row == nullptr ? 0 : row->id;
}

QModelIndexList OutlineModel::indexesOf(const std::set<ElementId>& elements) const {
    QModelIndexList indexes;
    for (int group = 0; group < GroupCount; ++group) {
        for (int row = 0; row < std::ssize(rows_.at(group)); ++row) {
            if (elements.contains(rows_.at(group)[row].id)) {
                indexes << index(row, 0, index(group, 0));
            }
        }
    }
    return indexes;
}

// An index's id is 0 for a heading, and otherwise one more than its group.
QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, static_cast<quintptr>(parent.row()) + 1)
                                         : QModelIndex();
}

QModelIndex OutlineModel::parent(const QModelIndex& child) const {
    return child.internalId() == 0 ? QModelIndex() : index(static_cast<int>(child.internalId() - 1), 0);
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return GroupCount;
    }
    return parent.internalId() == 0 ? static_cast<int>(rows_.at(parent.row()).size()) : 0;
}

int OutlineModel::columnCount(const QModelIndex& /*parent*/) const {
    return 1;
}

QVariant OutlineModel::headingData(int group, int role) const {
    const std::vector<Row>& rows = rows_.at(group);
    switch (role) {
    case Qt::DisplayRole:
        return QStringList{tr("States"),    tr("Transitions"), tr("Variables"), tr("Constants"), tr("Types"),
                           tr("Functions"), tr("Inputs"),      tr("Outputs"),   tr("Invariants")}
            .at(group);
    case DetailDelegate::kDetailRole:
        return filter_.isEmpty() ? QLocale().toString(totals_.at(group))
                                 : QStringLiteral("%L1/%L2").arg(rows.size()).arg(totals_.at(group));
    case Qt::DecorationRole:
        return std::ranges::any_of(rows, [](const Row& row) { return row.severity == Severity::Error; })
                   ? iconOf(Severity::Error)
                   : QVariant();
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
    if (index.internalId() == 0) {
        return index.isValid() ? Qt::ItemIsEnabled : Qt::NoItemFlags;
    }
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable | Qt::ItemNeverHasChildren;
}

} // namespace pathfront::inline editor
