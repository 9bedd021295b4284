#include "ui/editor/forms/item_table.h"

#include "ui/editor/forms/editors.h"
#include "ui/editor/text/notice.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QToolButton>

namespace pathfront::inline editor {
namespace {

constexpr int kRemoveButtonWidth = 28;

void addCell(QHBoxLayout* row, QWidget* cell) {
    cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row->addWidget(cell, row->count() == 2 ? 4 : 3);
}

} // namespace

ItemTable::ItemTable(Form& form, Columns columns, const QString& noun, const std::string& stem)
    : form_(form), columns_(columns), noun_(noun), headings_(new QWidget), list_(new QVBoxLayout),
      add_(new QPushButton(themedIcon("add"), u' ' + tr("Add %1").arg(noun))) {
    describeControl(add_, tr("Add %1").arg(noun), tr("Add a %1 at the end").arg(noun));
    auto* titles = new QHBoxLayout(headings_);
    titles->setContentsMargins(2, 0, kRemoveButtonWidth + 4, 0);
    for (const QString& title :
         QStringList{tr("Name"), tr("Type"), tr("Allowed values")}.first(static_cast<int>(columns) + 1)) {
        addCell(titles, quietLabel(title));
    }
    applyLayout(this, vbox({headings_, list_, add_}));
    layout()->setAlignment(add_, Qt::AlignLeft);
    form.onRefresh([this] { matchRows(); });
    connect(add_, &QPushButton::clicked, this, [this, stem] {
        const std::size_t before = rows_.size();
        form_.perform(add_->accessibleName(), [&](Draft& draft) { addItem(draft, form_.element(), stem); });
        // Another form may have taken the place of this one, which then gets no new row.
        if (rows_.size() > before) {
            rows_.back()->show();
            rows_.back()->setFocus(Qt::TabFocusReason);
        }
    });
}

void ItemTable::matchRows() {
    const std::size_t count = itemCount(form_.declaration());
    for (; rows_.size() > count; rows_.pop_back()) {
        form_.unbindWithin(rows_.back());
        rows_.back()->hide();
        rows_.back()->deleteLater();
    }
    while (rows_.size() < count) {
        appendRow();
    }
    headings_->setVisible(count > 0);
    QStringList types = typeNames(form_.tree());
    if (const DeclarationKind kind = form_.declaration().kind;
        kind == DeclarationKind::Output || kind == DeclarationKind::Record) {
        types.insert(types.indexOf(u"token") + 1, QStringLiteral("reusable token"));
    }
    for (QComboBox* type : findChildren<QComboBox*>()) {
        setChoices(type, types);
    }
}

void ItemTable::appendRow() {
    const std::size_t index = rows_.size();
    const QString item = QStringLiteral("%1 %2").arg(noun_).arg(index + 1);
    auto* notice = new Notice;
    auto* cells = new QHBoxLayout;
    QWidget* row = widgetWith(vbox({cells, notice}));
    list_->addWidget(row);
    rows_.push_back(row);
    const auto add = [&](QWidget* editor, const QString& name, const QString& help, Part part) {
        describeControl(editor, name.arg(item), help);
        addCell(cells, editor);
        form_.bind(editor, std::move(part), notice);
        return editor;
    };
    row->setFocusProxy(add(lineEditor(), tr("Name of %1"), tr("Renaming it updates its uses"), itemNamePart(index)));
    if (columns_ != Columns::Name) {
        add(choiceEditor(tr("type")), tr("Type of %1"), tr("Choose a type, or write an array such as int[3]"),
            itemTypePart(index));
    }
    if (columns_ == Columns::All) {
        add(lineEditor(tr("any, or 1..9")), tr("Allowed values of %1"),
            tr("The values that tests may use: a range such as 1..9, or a list such as 10, 20, 50"),
            itemDomainPart(index));
    }
    QToolButton* remove = iconButton("close", tr("Remove %1").arg(item), tr("Remove this %1").arg(noun_));
    remove->setFixedWidth(kRemoveButtonWidth);
    cells->addWidget(remove);
    connect(remove, &QToolButton::clicked, this, [this, index] {
        form_.perform(tr("Remove %1").arg(noun_), [&](Draft& draft) { removeItem(draft, form_.element(), index); });
    });
}

} // namespace pathfront::inline editor
