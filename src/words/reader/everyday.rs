//! Everyday words that mean nothing in an order. Knowing them keeps us from taking one for a
//! misspelt verb or name, or for an order that we lack.

pub(super) const EVERYDAY: &str = "\
    able above absolutely account act action adventure advice afraid after afternoon age ago agree air alone also amazing \
    amount angry annoying another answer anybody anyone anything anywhere apologies apology apparently area arm around art \
    asap aunt autumn available awful baby bag ball bank base basically battle battlefield beautiful become bed beer beg \
    believe below between beyond bird birthday bit black blood bloody board body bold boldly book bother bottom boy bravely \
    bread breakfast briskly brother business busy buy bye cake call calm calmly campaign car card care careful carefully case \
    cat catch cautiously centre center certain certainly chair chance change chap cheap check child children choice choose \
    christmas church city class clean clear clearly clock closely club coffee cold colour color comment complete completely \
    computer consider copy corner correct country course cousin coward crazy cup current currently cut dad daddy \
    danger dangerous dare dark date daughter day dead deal death decide decision deep definitely dice die difference \
    different difficult dinner directly disaster distance doctor dog door doubt drink drive duty early easily easy eat effort \
    else email empty end enough especially evening event ever exactly example excuse extra eye fact fair fairly family \
    famous fancy fast father fault fellow withdrawal favour favor few fifth figure file fill final find fingers finish firm fish fit fix flag \
    flat floor fly folk food forthwith fortune free fresh friend full fully fun funny future gallant gallantly game garden \
    gentleman gentlemen gently girl glad glory goal god gold golly gosh gramps gran grandad granddad grandma grandpa \
    grandson granny ground grow guess hair half handle happen hard haste hat health hear heart heavy hell hero high hill \
    history holiday home honest honestly honour honor hospital hot hour huge humble hundred hurt husband idea ill immediately \
    important indeed information inside instant instantly instructions interest interesting issue job joke joy kid kind king \
    kitchen lad lady land last late laugh law learn least less letter life light like list listen load london long lord \
    lots loud low lunch mad madam mail main mainly major manage many map mark match mate matter meal mean meantime memory \
    message middle mile mind minute miss mistake mom moment money month morning most mother mountain much mum mummy music \
    nan nana natural naturally near necessary nerve never new news night noble noon normal note nothing notice obedient \
    obviously odd office often once opportunity option outlook outside page paper pardon parent part particular pass pay \
    perfect person personal phone pick picture pity plan play player pleasure plenty point possible powder power practice \
    presently pretty previous price probable problem promise prompt promptly proper properly proud purpose put quarter queen \
    question quick quickly quiet quietly quite rain rapidly reach read ready real really reason regard relax reply report \
    reserve respect respectfully result right risk room route rug rule sad sadly safe safely safety sake school score season \
    seat send sense separate serious service several shame share sharp sharpish shop short shortly show sick side sight \
    sign silly simple simply sister situation size sky slightly slow slowly smart smartly snow somebody somehow someone \
    something sometimes somewhere son song sort special speed speedily spend sport spring state steadily steady steel \
    story strange strategy street strength strong stuff stupid such suddenly summer sun supper sure surprise swift swiftly \
    table tactic talk tea teach than thing think though throughout tight tiny tired today tonight top total totally touch \
    tough town trap trip trouble true truly trust truth try type ugly uncle useful usual utmost valiant value various very \
    victory view vigour vigor visit voice war warm waste way weak weather week weekend white wide wife wild win wind \
    window wing winter wise woman wonderful word work world worry worse worst worth write wrong year yet yonder \
    monday tuesday wednesday thursday friday saturday sunday january february april june july august september october \
    november december iphone android ipad hereby henceforth thereupon herewith thereof posthaste alas aye nay sire \
    cell mobile sent main lane rug carpet marsh large merry barge forge fore form hire tire wire fine five file firm \
    told sold gold cold bold fold hole holy love more mode movie match much patch shout shoe shop short hoot join joint coin \
    fact pace race lace sack pack rack lack bank black tack write bright fright might sight lift loft felt worth mouth \
    south youth nest best test vest waste least feast beast easy spit spilt splat store stork story stole open oven";
