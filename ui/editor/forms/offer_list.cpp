#include "ui/editor/forms/offer_list.h"

#include "core/edit/declarations.h"
#include "ui/editor/text/shown_text.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace pathfront::inline editor {

OfferList::OfferList(Form& form) : form_(form) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    hide();
}

void OfferList::setOffers(const std::vector<Offer>& offers) {
    if (offers == offers_) {
        return;
    }
    offers_ = offers;
    for (QWidget* row : std::exchange(rows_, {})) {
        row->hide();
        row->deleteLater();
    }
    for (const Offer& offer : offers) {
        auto* row = new QWidget;
        auto* cells = new QHBoxLayout(row);
        cells->setContentsMargins({});
        QLabel* remark = shrinkable(quietLabel(offer.remark));
        remark->setWordWrap(true);
        cells->addWidget(remark, 1);
        if (!offer.code.empty()) {
            auto* button = new QPushButton(offer.caption);
            describeControl(button, offer.description, tr("Add “%1” to the model").arg(toQString(offer.code)));
            connect(button, &QPushButton::clicked, this, [this, offer] {
                form_.perform(offer.description, [&](Draft& draft) { declare(draft, offer.code); });
            });
            cells->addWidget(button);
        }
        layout()->addWidget(row);
        rows_.push_back(row);
    }
    setVisible(!offers.empty());
}

} // namespace pathfront::inline editor
