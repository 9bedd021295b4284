#include "ui/canvas/drawing/declare_offer.h"

#include "core/edit/declarations.h"
#include "core/edit/graph_edits.h"
#include "core/edit/state_actions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QLineEdit>
#include <QRegularExpression>

namespace pathfront::inline canvas {

DeclareOffer::DeclareOffer(DiagramView& view, Document& document) : FloatingCard(view), document_(document) {
    auto* declare = primary(new QPushButton(tr("Declare")));
    describeControl(declare, tr("Declare"), tr("Add these declarations to the model (Enter)"));
    connect(declare, &QPushButton::clicked, this, &DeclareOffer::confirm);
    auto* later = new QPushButton(tr("Not Now"));
    describeControl(later, tr("Not now"), tr("Leave the names unknown (Esc)"));
    later->setAutoDefault(true);
    connect(later, &QPushButton::clicked, this, &DeclareOffer::dismiss);

    body()->addLayout(hbox({{headingLabel(tr("New names")), 1}, later, declare}));
    setFocusProxy(declare);
    setWantedWidth(400);
}

void DeclareOffer::offerFor(ElementId element) {
    const SyntaxTree& tree = *document_.syntax();
    const auto missing = tree.find(element) ? missingDeclarations(tree, element) : std::vector<MissingDeclaration>();
    dismiss();
    if (missing.empty()) {
        return;
    }
    subject_ = element;
    if (rows_) {
        rows_->hide();
        rows_->deleteLater();
    }
    lines_.clear();
    QBoxLayout* rows = vbox({});
    for (const MissingDeclaration& name : missing) {
        rows->addLayout(rowFor(name));
    }
    rows_ = widgetWith(rows);
    body()->addWidget(rows_);
    rows_->show();
    setAdvice(tr("Enter declares them. You can change a line first, or clear it to leave that name out."));
    showAt(element, false);
}

QLayout* DeclareOffer::rowFor(const MissingDeclaration& missing) {
    const QString name = QString::fromStdString(missing.name);
    auto* line = lines_.emplace_back(new QLineEdit(QString::fromStdString(missing.code)));
    describeControl(line, tr("Declaration of %1").arg(name),
                    tr("For example: var credit: int = 0, const COIN = 25, input pay(amount: int in 1..100)"));
    QBoxLayout* row = hbox({{line, 1}});
    if (missing.nearMiss) {
        const QString meant = QString::fromStdString(*missing.nearMiss);
        auto* button = new QPushButton(tr("Did you mean %1?").arg(withoutMnemonics(meant)));
        describeControl(button, tr("Use %1").arg(meant), tr("Write %1 in place of %2").arg(meant, name));
        button->setAutoDefault(true);
        connect(button, &QPushButton::clicked, this, [this, missing] { useInstead(missing); });
        row->addWidget(button);
    }
    return row;
}

void DeclareOffer::useInstead(const MissingDeclaration& missing) {
    // The whole word, but not in a string or as a field.
    const QRegularExpression use(QStringLiteral(R"re("(?:\\.|[^"\\])*+"(*SKIP)(*FAIL)|(?<![\w.])%1(?!\w))re")
                                     .arg(QRegularExpression::escape(QString::fromStdString(missing.name))),
                                 QRegularExpression::UseUnicodePropertiesOption);
    const QString refusal = document_.edit(tr("Correct Name"), [&](Draft& draft) {
        const auto corrected = [&](const std::string& code) {
            return QString::fromStdString(code).replace(use, QString::fromStdString(*missing.nearMiss)).toStdString();
        };
        if (draft.entry(subject_)->kind == DeclarationKind::Transition) {
            setLabel(draft, subject_, corrected(labelOf(*draft.entry(subject_).declaration)));
            return;
        }
        for (const ActionMoment moment : {ActionMoment::Entry, ActionMoment::Exit}) {
            if (const std::string code = stateActionOf(draft.tree(), subject_, moment); corrected(code) != code) {
                setStateAction(draft, subject_, moment, corrected(code));
            }
        }
    });
    if (refusal.isEmpty()) {
        offerFor(subject_);
    } else {
        setRefusal(refusal);
    }
}

void DeclareOffer::confirm() {
    const QString refusal = document_.edit(tr("Declare"), [this](Draft& draft) {
        for (const QLineEdit* line : lines_) {
            if (const QString code = line->text().trimmed(); !code.isEmpty()) {
                declare(draft, code.toStdString());
            }
        }
    });
    if (refusal.isEmpty()) {
        dismiss();
    } else {
        setRefusal(refusal);
    }
}

} // namespace pathfront::inline canvas
