//! The phrases that give the commands of every game, and the choices of a war's battle.
//!
//! In a phrase, `/` parts words that may stand for each other and `*` stands for up to five words.
//! Those before a `|` are canonical.

use super::commands::Command::{self, *};
use super::sense::Verb;

/// What a phrase gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cued {
    Says(&'static Command),
    /// An order of the game that has no unit.
    Order(Verb),
}

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
pub(super) enum Fit {
    /// The part may have nothing else in it but padding.
    Whole,
    /// The same, and it counts only in a line that gives no order.
    Weak,
    /// The phrase is plain enough to count among any other words.
    Anywhere,
    /// The same, and also in a question.
    Asking,
}

use Cued::*;
use Fit::*;

/// Of two that fit, the longer phrase is taken.
pub(super) const CUES: &[(Cued, Fit, &str)] = &[
    (
        Says(&Ready),
        Whole,
        "ready | redy, rdy, raedy, reday, readdy, done, finished, all done, all set, that is all/it/everything, done that is all/it/everything, \
        that is all * moves/orders/turn/now/me/goes, that is my/our/the/your turn/go/move/lot/moves/orders, end/finish turn/move/orders/go, \
        end/finish of/my/the turn/move/orders/go, end of my turn/move/orders/go, eot, turn over/done/complete/finished/ends, \
        orders complete/end/ends/done/finished, execute, execute them/orders/these/those/it, submit, commit, go ahead, carry on, \
        proceed, pass, skip, skip my/this turn/go, play it/on, play/run/process/resolve the/my/this turn/move, run it, \
        make it so, send it/them, lock it/them in, over to you, your turn/move/go, no changes/change/orders/moves, \
        no more/further/new/other orders/moves/changes, nothing to do/add/change/order, \
        nothing this turn, good to go, ready to go/roll/play/start, ready when you are, next turn, over and out, roll the dice, \
        let us go/play/roll/start/begin, let battle commence, finito, fertig, listo, fini, accept the/this/my deployment/setup/positions, \
        accept deployment, these/those orders are final, final orders, as you were, same as they are, \
        get on with it, let us get on with it, let us get going/started, bring it on, crack on, let it run/ride/rip, \
        that will do, that does it, that should do it, nothing more to add, i am through, that is me, that will do me/us, that is the lot, it is all for this turn, away/off you/we go, \
        existing/standing/previous/current orders stand, start/begin the battle, fight it, roll \
        it/them/on",
    ),
    (
        Says(&Ready),
        Weak,
        "| nothing else/more/further, suits me fine, looks/look fine/good/ok/great, fine/good/ok/happy as/with it/is/that/this/they/things, fine/good/ok as it/they is/are, \
        deployment/setup/everything/positions/that is/are/looks/look fine/good/ok/okay, happy with the/this/my deployment/setup/positions, \
        leave/keep it/things/everything as/how it/they is/are, looks fine/good/ok as it is, looks fine/good/ok as is, leave/keep the/my * as it is, leave them where you * them, take the deployment/setup on the map, leave it/things as is, leave it/them like that, leave them the way they are, keep the/this deployment/setup, default deployment/setup, \
        set up looks/is fine/good/ok, your setup/deployment looks/is fine/good/ok, \
        content/satisfied with the/this/my deployment/setup/positions, happy with the/this/my set/line up, \
        leave them/everyone/everybody/everything/all as/where/how they/it are/is/stand, leave them all as/where/how they are/stand, carry on as before/usual, \
        not change anything, nothing new, all/everything as before, carry on as we/you are/were, \
        no changes/change/orders from me/us, locked in, like it/them how/as it/they is/are, everyone/everybody/forces/units carry/carries on as before, everything * stay/remain as it is, deployment/setup/arrangement * will do, deployment/setup is/looks fine/good as it is, setup/deployment/lineup fine/good/ok, \
        setup/deployment/lineup fine/good/ok as it is",
    ),
    (
        Says(&Ready),
        Anywhere,
        "| orders/moves are * in/done/complete/finished, that/those/these is/are all my/our/the orders/moves, i/we am/are done/finished/ready/redy, \
        finished his/her/my/our go/turn/move, he/she is/has finished/done his/her go/turn/move, accept the/this deployment/setup, deployment/setup * suits me, content with the/this deployment/setup, take it as it is, accept it as it is/stands, accept as is, no more orders to give, nothing more/further/else from me/us, that is all from/for me/us, \
        that/this is me/us done/finished, after this/that ready, then we start/begin, no further orders, that/this is all/everything i have/got, that/this concludes/completes * orders/turn/move, this is all from me, \
        that is it/all/everything from me/us, nothing from me/us this turn/week/time/go, i/we am/are all set/done, were done/finished/ready, \
        then he/she is finished/done, happy with it/that/them as it/they is/are, take it as it stands, \
        we/i will stand pat, that will do me/us, \
        that will be all, looks fine/good * let us go/play, no changes * let us go/play, my final word, no changes to make, nothing new from me/us, that is all/it/everything for turn",
    ),
    (Says(&Preview), Whole, "preview | preveiw, prevew, forecast, dry run"),
    (
        Says(&Preview),
        Asking,
        "| a/the preview/forecast, preview * first/please/plan/orders/this/these, show/see * plan/plans, \
        show/see/draw * look/looks like, show/see/plot * on the/a map, what/how would/will * look, what are the/my odds/chances, \
        show/see * odds, show/see * before i, before i commit/confirm, show me * first, see * how it looks, show * before it is final, show * before its final, show me/us the map before, \
        show * look/looks, picture of * plan/orders/moves, see * first, see * map with/w my/our moves/orders, see/show how * look/looks, sneak peek, preview, \
        map/picture with/of my/our/the moves/orders/plan/line/lineup/setup/deployment, look at the/my/our plan/moves/orders, look at the map before, my plan on the map, \
        map/picture before i/we/it, see/have a picture of it/that/this, map/picture * with my/our/the changes, show me/us the map * with, then show me/us the map",
    ),
    (
        Says(&Suggest),
        Whole,
        "suggest | sugest, suggets, suggestion/suggestions, advice, advise, hint/hints, suggest something, suggest * plan/move/moves/orders",
    ),
    (
        Says(&Suggest),
        Asking,
        "| what should/shall i/we do, what would you do/suggest/advise/recommend, what do you suggest/advise/recommend, \
        what would the bot/computer do, tell me/us what to do, can/could you decide/choose/pick for me/us, what you would suggest/do/advise, any advice/suggestions/ideas/hints/tips, can/could you suggest/advise, \
        give/send/need/want/like/have/get a/some advice/hint/hints/suggestion/suggestions, \
        give/send me/us a/some advice/hint/hints/suggestion/suggestions/plan, need/want advice, what is my/the best move/plan, \
        suggest/recommend something/anything/smth/sth, you suggest/recommend/propose a/some/any, \
        show me/us * recommended/suggested plan, suggested/recommended plan/deployment/setup/lineup/orders/moves, for a suggestion/hint, \
        give me/us a/some * plan/suggestion, you pick/choose * moves/move/orders/lineup/setup/deployment/plan, \
        you/just pick/choose/decide for me/us/her/him, no idea what to do, to pick/choose/decide for me/us, come up with a plan, do/make/draft/draw * plan for me/us/her/him, draw me/us up * plan, set them up sensibly, \
        set them/everyone/everything up for me/us, \
        do/make a setup/lineup/deployment for me/us, just suggest, suggest one, a good move, draft/draw * orders for me/us, draft me/us, draft my/our * turn/orders, would recommend, propose * deployment/plan, do not know/no what to do, a/your suggestion/suggested, your advice, what you would recommend, could/to/please suggest/recommend a/some",
    ),
    (
        Says(&Delegate),
        Whole,
        "delegate | auto, autopilot, autoplay, you decide/choose/play, you decide/choose/play for me",
    ),
    (
        Says(&Delegate),
        Anywhere,
        "| computer/bot/ai/machine/robot * play/do/take/handle/move/decide/make, play/do * turn/move for me, \
        leave it/this/everything to the computer/bot/ai, \
        computer/bot/ai/machine/robot * run/mind/command/cover/manage",
    ),
    (
        Says(&Cancel(None)),
        Whole,
        "cancel all, cancel everything, cancel all orders | start again/over/afresh, start from scratch, clean slate/sheet, reset",
    ),
    (
        Says(&Cancel(None)),
        Anywhere,
        "| cancel/scrap/scratch/forget/ignore/disregard/delete/undo/clear/wipe/bin/erase/rescind all/everything, \
        cancel/scrap/scratch/forget/ignore/disregard/delete/undo/clear/wipe/bin/erase/rescind/scrub * orders/moves/email/mail/message/emails/lot, \
        take back all/everything, take it all back, take back * orders, \
        cancel/scrap/scratch/forget/ignore/disregard what i sent/wrote/said earlier/before/yesterday",
    ),
    (
        Says(&Status),
        Whole,
        "status | back, i am back/home/here, we are back/home, back again/home/now, home again, i have returned, state of play, sitrep, update, deadline",
    ),
    (
        Says(&Status),
        Asking,
        "| the/game/current/a/my status, who * waiting, waiting for/on who/whom, you/we/they/everyone/everybody/anyone/anybody * waiting for/on me, whose/who turn/go/move, who is turn/go, \
        is it my turn/go/move, is it me, when/what * deadline, when * due, how long/much * have/left/got, what * orders * given/sent/got/gave/so/file, \
        what * i order/ordered/send/sent, did/have you get/got/receive/received * orders/mail/email/moves, where do we/things stand, \
        where are we, has/have * moved/sent/played/replied * yet, who * moved/sent/played yet, who has/have not moved/sent/played/replied, take * army/command/side/troops/seat back, \
        take back * army/command/control/side/troops/seat, take over again, resume command, back from * holiday/vacation/hospital/trip/holidays/travels, \
        show/list/remind * my orders, what is the holdup/status/situation, what is happening, what is going on, any news, \
        state of play, has/have everybody/everyone * sent/moved/played, who * still * move/play/send, how long * deadline, me/us/know/see \
        where we are/stand, how things stand, still waiting, \
        where does * stand, holding anyone/anybody/things/everyone up, how does * stand, state of the game, \
        where things stand",
    ),
    (
        Says(&Resend),
        Whole,
        "resend | re send, report, map, the report/map, latest/last/current report, send again",
    ),
    (
        Says(&Resend),
        Asking,
        "| resend, re send, send/mail/email/forward/show * report/map/mail/email/it/that again, send again, \
        get/have * report/map/mail/email again, i/we get/have it/that again, \
        send/mail/email/forward me/us the/my/a * report/map, send/mail/email/forward the/my * report/map, another copy, a copy of * report/map, \
        lost/deleted/mislaid * report/mail/email/map, can not find the/my/your/that/last report/mail/email/map, can not find the/my/your last/latest report/mail/email/map, did not get/receive * report/map, \
        never got/received * report/map, map/report/picture * not come/arrive/load/show/open, \
        send to me/us again, send * once more, report * again, report * once more, send * another time, seem to have lost/deleted, send * over again",
    ),
    (
        Says(&Help),
        Whole,
        "help | halp, help me, need help, instructions, commands, i am lost/stuck/confused, how to play",
    ),
    (
        Says(&Help),
        Asking,
        "| how do/can/should i/we/you play/start/order/give/write/send/reply/do, how does this/it work, \
        what orders/commands/moves can/may/do/are, what can/do i/we do, what can/do/should i/we type/write/say/order/send, what are * commands/options, \
        what am i supposed, list of orders/commands, the/some instructions, do not know what/how to, do not understand, need some/your help, \
        can you help, send me/us * help, the commands, \
        list of things/words, things i can, what i can type/write/say/do/order, how to give/write/send orders, what to \
        type/write, list of * orders/commands, orders i am allowed, \
        sort/kind/kinds of orders, what * the orders are, send * list, allowed to give/order/do, how * orders work, how * works, \
        do not get it/how, orders/commands i/we can give/use/send/write, not no what/how to",
    ),
    (Says(&Rules), Whole, "rules | the rules, rulebook, rule book"),
    (
        Says(&Rules),
        Asking,
        "| where/what are * rules, send/show/see/have/get/explain/read/mail/email/need/want * rules/rulebook, copy of the rules, remind me * rules, \
        reminder of * rules, resend * rules, rules please/again, forgotten * rules",
    ),
    (Says(&Extend), Whole, "extend | extension, more time"),
    (
        Says(&Extend),
        Asking,
        "| more/extra/additional/further time/day/days/hours/week/weeks, need more * days, need/want/have/get/like * extension, chance of * extension, \
        you/please wait for me/us, prolong * deadline, day/days/week/weeks more, request * extension, you/please/pls hold the game, hold the game for/till/until/please, another day/week/evening/night, another/extra * days/hours/hrs, \
        an/deadline extension, extension please, extend/postpone/delay/push/move/put * deadline, extend * by/for/until/please, deadline * extended/moved/pushed/put/postponed/back, \
        bit/little longer, day/days/week more/longer/extra, not make * deadline, \
        pushing/extending/moving/putting * deadline, need until/till/til, hold the turn, give me/us until/till/til, wait until/till * for \
        me, \
        have/get until/till/til, deadline wait",
    ),
    (Says(&Away), Whole, "away |"),
    (
        Says(&Away),
        Anywhere,
        "away until/till/til | am/be/are/going/go/gone away, away for/from/this/next/on/all/at/through/thru, on holiday/vacation/holidays/leave/hols, in holiday/holidays/vacation/hospital, into hospital, to hospital, \
        out of town/office/contact/touch, travelling/traveling/abroad/offline/unavailable, back on/by, not be around/available/here, not around/available, \
        off grid, off the grid, for the next/a * days/week/weeks/fortnight, gone until/till/for, off until/till/for, out until/till, on a trip/cruise, off to * for/until, \
        can not play, unable to play, not be able to play, on a * trip, on a * holiday, at camp, without email/internet/signal, \
        no email/internet/signal until/till/for, \
        off * until/till/til, out of action until/till/for, busy until/till, \
        be back until/till/before, back home on/by, return on/by, \
        me down as away, away * jan/feb/mar/apr/jun/jul/aug/sep/sept/oct/nov/dec, \
        away * january/february/april/june/july/august/september/october/november/december, until i write again",
    ),
    (
        Says(&Timezone),
        Asking,
        "timezone, time zone | tz, timezones, times/deadlines in * time, i am on * time, use * time, switch/set/change * to * time, i live in, \
        times/deadlines in, times/deadlines be in, me/us on/onto * time, in my time, in my own time, my local time",
    ),
    (
        Says(&Draw),
        Whole,
        "draw | a draw/tie, offer/propose/suggest/accept/request * draw/tie, agree to a/the draw, draw offered/accepted/agreed",
    ),
    (
        Says(&Draw),
        Asking,
        "| call/say/make/declare it/its/this * draw/tie/even/quits, how/what about a draw/tie, settle for a draw/tie, \
        offer/propose/accept/fancy/want * a/the/your/his draw, agree * a draw/tie",
    ),
    (
        Says(&Resign),
        Whole,
        "resign, i resign | surrender, concede, capitulate, give up/in, forfeit, yield, throw in the towel, admit/concede/accept defeat, \
        white flag, raise the white flag, strike my/our colours/colors, lay down my/our arms, tender my resignation",
    ),
    (
        Says(&Resign),
        Anywhere,
        "| i/we resign/concede/surrender/capitulate/forfeit, i/we give up/in, like/want/wish to resign/concede/surrender",
    ),
    (
        Says(&Quit),
        Whole,
        "quit | unsubscribe, stop, remove me, opt out, count me out, i am out, drop out, leave the/this game, leaving the/this game, \
        quitting, quit the/this game, dropping out",
    ),
    (
        Says(&Quit),
        Anywhere,
        "| unsubscribe, stop sending/emailing/mailing/writing, stop these/the/all emails/mails/messages, no more emails/mails/messages, \
        take/remove me off/from/out, not want to play, not want * emails/mails/messages, not email/mail/contact me, not send me",
    ),
    (
        Says(&Impossible(
            "A step that has been played stands, unless an umpire or the host undoes it. To strike out orders that have not been played, write \"cancel all\".",
        )),
        Asking,
        "| undo/redo/replay/reverse * last/previous turn/move/go, take back * last/previous turn/move/go, take * last/previous turn/move/go back",
    ),
    (
        Says(&Impossible(
            "Only the host can give your seat to somebody else. Meanwhile \"away\" lets a bot command.",
        )),
        Asking,
        "| take/taking/takes over my side/seat/army/place, hand/give/pass my side/seat/place, play instead of me, replace me",
    ),
    (
        Says(&Impossible(
            "Reminders go out by themselves, before each deadline. \"status\" tells you when that is.",
        )),
        Asking,
        "| remind me * deadline, remind me the/a day, remind me tomorrow/on/later, send * reminder",
    ),
    (
        Says(&Impossible(
            "Only the host can pause a game. \"extend\" gives you one more period, and \"away\" lets a bot command.",
        )),
        Whole,
        "| pause, pause the/this game, can we pause, can we pause the/this game, put * on hold, time out",
    ),
    (Says(&Confirm), Whole, "confirm, confirmed, i confirm, yes confirm |"),
    (
        Says(&Yes),
        Whole,
        "yes | y, yep, yeah, yup, ya, aye, ok, okay, sure, correct, exactly, affirmative, that is right/correct/fine/the, \
        that is what i meant/want/wanted, do that/it/those/so, go with that/those/it, sounds good/right, the first one, yes to all/both, oui, si, ja, indeed",
    ),
    (
        Order(Verb::Withdraw),
        Whole,
        "withdraw, withdraw army, withdraw the army, withdraw from field/battle, withdraw from the field/battle \
        | leave/quit/abandon the field/battlefield, withdraw the whole army, withdraw my army",
    ),
    (Order(Verb::StanceAttack), Whole, "stance attack |"),
    (Order(Verb::StanceHold), Whole, "stance hold |"),
    (Order(Verb::StanceDelay), Whole, "stance delay |"),
    (Order(Verb::StanceAttack), Anywhere, "| stance attack, stance to/is/be attack, dice * attack"),
    (Order(Verb::StanceHold), Anywhere, "| stance hold, stance to/is/be hold, dice * hold"),
    (Order(Verb::StanceDelay), Anywhere, "| stance delay, stance to/is/be delay, dice * delay"),
    (Order(Verb::ByMail), Whole, "by mail/email, by e mail |"),
    (Order(Verb::Tabletop), Whole, "tabletop, table top |"),
    (Order(Verb::EitherWay), Whole, "either way |"),
];

/// Words that show what a request is about, however it is put. They only make a suggestion,
/// for a line that seems meant and has given nothing.
pub(super) const KEYWORDS: &[(Command, &str)] = &[
    (Resend, "report briefing duplicate"),
    (Rules, "rules rulebook"),
    (Help, "help instructions commands guide"),
    (Preview, "preview"),
    (Suggest, "suggest advice"),
    (Delegate, "computer bot robot ai autopilot"),
    (Extend, "deadline extend extension"),
    (Draw, "draw drawn tie"),
    (Resign, "resign resigning surrender concede towel"),
];

/// These count only while a war's battle waits for its stance.
pub(super) const STANCE_CUES: &[(Cued, Fit, &str)] = &[
    (Order(Verb::Dice), Whole, "dice | leave it to the dice, let the dice decide"),
    (
        Says(&Ready),
        Weak,
        "| officers/bots/generals can fight it, let the/my officers/bots/generals fight it, let the/my officers/bots/generals fight it out",
    ),
    (
        Order(Verb::StanceAttack),
        Anywhere,
        "| attack/attacking/aggressive/agressive/aggressively/offensive/assault/charge, go at/for/get them, \
        press forward/on/home/them/hard, take the fight/battle/initiative, all out, hit them, advance, \
        go in hard, go straight at, come out swinging/fighting, carry the fight",
    ),
    (
        Order(Verb::StanceHold),
        Anywhere,
        "| hold/holding/defensive/defensively/defend/defending/defence/defense, let them/him come, \
        stand * ground/fast/firm, await/wait * enemy/them/attack, sit tight, dig in, stay put, \
        let * come, receive them/him, find/pick * good ground",
    ),
    (
        Order(Verb::StanceDelay),
        Anywhere,
        "| delay/delaying/rearguard, fighting withdrawal/retreat, buy time, buy * time, play for time, \
        slow them/him, hold them/him up, get out before, \
        trade space/ground, hold * then withdraw/retreat/retire, pull/get out once/if/when, hold and withdraw",
    ),
    (
        Order(Verb::ByMail),
        Anywhere,
        "| by/over/via/through mail/email/post, by e mail, turn by turn, move by move, \
        command/fight/play/run * myself/ourselves/personally, pbem",
    ),
    (
        Order(Verb::Tabletop),
        Anywhere,
        "| tabletop, table top, on/at the/a/our/my table, real/actual table/miniatures/figures/minis/dice/soldiers, \
        with * miniatures/figures/minis, in person, face to face, at the club",
    ),
    (
        Order(Verb::EitherWay),
        Anywhere,
        "| either way, either is/suits/works, do not mind/care, no preference, not fussed/bothered, \
        otherwise whatever/whichever/either, whatever/whichever he/they/she/my/suits/you, up to him/them/her, mail/email or not, both is/are ok/okay/fine, happy with either, his/their choice/call",
    ),
];

/// These count only in a battle that is on a real table. Elsewhere "roll the dice" is "ready".
pub(super) const TABLE_CUES: &[(Cued, Fit, &str)] = &[
    (
        Order(Verb::Dice),
        Whole,
        "dice | dice it out, use the dice, use dice, roll for it, roll dice, roll the dice, go to the dice",
    ),
    (
        Order(Verb::Dice),
        Asking,
        "| leave it/this * to the dice, let the dice decide/settle/have/do, settle it/this * by/with/on dice, \
        settle it/this * by/with/on the dice, dice for it, let us use/have the dice, can/shall we use the dice, \
        just roll it/for/the/dice, just roll for it, can not play it * roll/dice, do/decide * with the dice, roll * dice for us/it",
    ),
];

/// These count only while the other commander's result waits for an answer.
pub(super) const CLAIM_CUES: &[(Cued, Fit, &str)] = &[(
    Says(&Confirm),
    Anywhere,
    "| confrim/confrimed/comfirm/comfirmed, confirm/confirmed/confirming/agree/agreed/concur/accept/accepted/approved/accurate/correct, \
        that/it is right/true/fine/it, looks/sounds/all/about/quite right, looks/sounds/all good/fine, what/how it happened, \
        spot on, no objection/objections/complaints/argument/dispute, fine/ok/okay by/with me, fair enough, \
        that/this is what happened, that/this is exactly/just/about what happened, that/this is how it went/was, \
        sadly/all/quite/too true, can not argue, no quibble/quibbles/corrections/changes, same as mine, matches my notes, \
        put/set my name/hand to, let * stand, be true, true account, account/report * true/just, legit, concede the field/day",
)];

/// These leave a command as plain as it is alone.
pub(super) const COURTESY: &[&str] = &["please", "pls", "thanks", "thank", "you", "thx", "cheers"];

/// The words that can stand round a whole command without changing it.
pub(super) const PADDING: &str = "i we am are is it my our me the this for now please pls plz thanks thx thank you cheers ok okay so and then \
    just all well right yes yeah hereby sadly afraid sorry will would like to want wish must have shall should think guess suppose do \
    turn game campaign battle war match today sir kindly really officially here again with from go ahead that a an oh alright mate \
    ready comma n k very nicely week map shown drawn ta lol haha tbh btw um er grandma granny nana grandpa grandad dad mum ref referee umpire fieldpost orders on side finally definitely already of course too stance hi hello";
