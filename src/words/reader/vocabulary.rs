//! The English of orders: each sense, and the words and phrases that have it.
//!
//! Those before a `|` are plain: the manual uses them, or they add nothing. Any other makes a line
//! loose, so that its writer is shown how it was read. A verb is listed in its base form, and only
//! its first word inflects.

use super::sense::Sense::{self, *};
use super::sense::{
    Condition as C, Direction as D, Feature as F, Link as L, Manner as M, Quantity as Q, Scope,
    Verb as V,
};
use crate::board::Facing::{East, North, South, West};
use crate::board::Terrain as T;
use crate::board::Troop::*;

pub(super) const VERBS: &[(V, &str)] = &[
    (
        V::Deploy,
        "deploy, place, put | set, set up, start, begin, position, post, station, line up, form up, draw up, site, \
        locate, redeploy, plant, park, stick, dep, \
        take post, take position, take up position, take station, take up station, draw up, array, anchor, \
        establish headquarters, make headquarters",
    ),
    (
        V::Move,
        "move, march, go, send, ride, step, sail, sidestep, return | walk, run, head, proceed, shift, slide, bring, pull, \
        get, come, trot, gallop, canter, hurry, rush, dash, race, sprint, hasten, haul, drag, wheel up, roll, travel, relocate, \
        reposition, transfer to, cross, climb, enter, pop, nip, scoot, shuffle, sneak, creep, edge, swing, swing round, sweep, \
        make for, make a dash, make haste, make way, set off, set out, strike out, repair, remove, dispatch, despatch, lead, \
        sortie, hop, jump, drift, plod, tramp, trudge, hike, stroll, wander, scurry, scramble, hustle, leg it, side step, \
        continue, keep going, push, ship, ferry, embark, mv, mov, mve, mch, moove, sally out to, sally to, sally forth to, crew the, \
        man the, bear left, veer, stir, budge, descend, approach, close on, close in on, close in, head off, move out, evacuate to, \
        work way, melt away to, slip away to, \
        slip off to, slip, wade, ford the, filter, file, shove, nudge, bump, toddle, amble, \
        dart, dart out, slip out, objective is, destination is, goal is, next stop is, target is, \
        escape to, tuck, duck out, duck into, duck across",
    ),
    (
        V::Advance,
        "advance | adv, press on, press forward, push on, march on to, move on to, move up, step up, go on up",
    ),
    (
        V::Retreat,
        "retreat, retire, withdraw, fall back, pull back | back up, back off, back away, drop back, draw back, pull out, \
        give ground, evacuate, flee, reverse, fallback, ret, get out, bug out, skedaddle, \
        duck back, dodge back, dart back, run back, scurry back, retrace",
    ),
    (
        V::RetreatLine,
        "| line of retreat, line of retreat is, line of retreat will be, line of retreat shall be, retreat route, retreat direction, retreat direction is, escape route, fallback position",
    ),
    (
        V::Take,
        "| take, seize, capture, grab, secure, carry, retake, recapture, take up, \
        take possession of, claim, garrison the, take back, contest, nab, occupy, \
        possess itself of, possess himself of, possess themselves of",
    ),
    (
        V::Swap,
        "| swap, switch, exchange, swop, trade with, trade places, trade spots, swap spots, change places, swap places, switch places, interchange",
    ),
    (
        V::Hold,
        "hold, halt, stop, stay, stand, wait, remain, hold position, stand fast, stay put, do nothing, stand still, stay still \
        | sit, sit tight, sit still, hold fast, hold firm, stand firm, hold ground, hold the line, hold still, hold steady, keep, \
        keep still, rest here, freeze, stand by, stand pat, stay home, stay at home, stop moving, stop marching, stop advancing, \
        maintain, maintain position, no move, no change, no orders, hld, \
        hold positions, stand easy, \
        hang back, hang tight, hunker down, abide, tarry, camp, encamp, stationary, unchanged, \
        a rest, nice rest, good rest, take a rest, have a rest, rest up, take a breather, a breather, catch breath, \
        lie quiet, keep places, keep place, stet, lie up, winter, not stir, not budge, put feet up, \
        hangs on, hang in there, give up march",
    ),
    (V::Leave, "| leave, leave behind, abandon, vacate, quit"),
    (
        V::Face,
        "face, turn, wheel, rotate | pivot, spin, look to the, point, swivel, turn to face, twist, \
        swing round to point, point",
    ),
    (
        V::Follow,
        "follow | accompany, escort, keep up with, stick with, keep with, keep pace with, shadow, trail, tag along with, \
        stay close to, keep close to, stick close to, stay near, stay with, \
        tag along, trail behind, follow behind, follow after, conform to, stick to, \
        go wherever, go whereever, go along with, keep behind, keep right behind, stay right behind, keep close behind, \
        stay close behind, tag along after, tag along behind",
    ),
    (
        V::Pursue,
        "pursue | chase, go after, hunt, hunt down, track, track down, run after, run down, chase after, give chase to, \
        harry, hound, \
        hot on, on the heels of, on the trail of, on the tail of, stay on the heels of, keep after, get after, set off after, \
        ride after, march after, tail, stalk, dog, stay on the tail of",
    ),
    (
        V::Meet,
        "| meet, meet up, rendezvous, converge, concentrate, assemble, gather, rally, mass, muster, regroup, reinforce, \
        support, help, lend a hand, aid, assist, back up the, rv, go find, go and find, stand with, stand beside",
    ),
    (
        V::Attack,
        "attack, relieve | hit, strike, go for, go at, have a go, have another go, take on, take out, \
        fall upon, fall on, set upon, kill, destroy, wipe out, finish off, finish them, deal with, atk, att, attk, \
        assail, knock down, knock over, knock out, get them, get em, \
        get him, confront, drive off, drive out, drive back, dislodge, intercept, counterattack, counter attack, \
        go get, go and get, clear out, clear away, see off, sort out, \
        rescue, make a descent, have a try, have another try, beat up, have a crack at, have another crack at",
    ),
    (
        V::Charge,
        "charge, melee | chg, chrg, run at, rush at, bayonet, ride down, fix bayonets, ram, countercharge, give them the bayonet, \
        sabre, saber, trample, overrun, crash into, slam into, \
        smash, crush, whack, bash, pile into, get stuck in, get stuck into, have at, tackle, with the bayonet, with bayonets, \
        with cold steel, with sabres, cold steel, run down, run over, squash, stab, cut down, barge into, plough into, plow into, \
        with the tomahawk, with tomahawks, with the sabre, with the sword, with swords, \
        at the point of the sabre, at the point of the sword, the bayonet, \
        make the charge, make a charge",
    ),
    (
        V::Engage,
        "engage | close to range, close to range of, get in range of, get within range of, move into range of, close the range, \
        close to musket range, close to rifle range, close within range, trade shots, trade volleys, trade fire, \
        close enough to shoot, close enough to fire, near enough to shoot, near enough to fire, \
        close with, bring to action, seek out, keep at, keep on at",
    ),
    (
        V::Fire,
        "fire, shoot, bombard, open fire, volley | shell, target, aim, blast, pound, snipe, pick off, give fire, open on, \
        open upon, open up on, open up at, play on, play upon, lay on, take a crack, take a shot, take a pop, have a crack, \
        have a shot, have a pop, take aim, let fly, let rip, let loose, loose, discharge, hammer, pepper, rake, batter, \
        concentrate fire, focus, focus fire, direct fire, return fire, fire back at, shoot back at, plug away, make fire, deliver volley, deliver a volley, deliver fire, turn gun on, turn guns on, lob a shell, drop a shell, bang, boom, pew, zap, \
        blow up, blow away, demolish, cannonade, sht, blaze away, shift fire, switch fire, switch target, change target, switch aim, shift aim, drop one, train on, \
        try luck, give a volley, give them a volley, put a ball, put a round, put a shot, \
        send a ball, send a shell, lay fire, pour fire, let them have it, take a shoot, plink, \
        drop a round, drop a shot, lob a round, give fire to, bring fire, blaze, blast away, bang away, harry with fire, \
        lay, loose off, \
        silence, have a pot, take a pot, pot, potshot, let them have it, let him have it, let it have it, let em have it, their \
        pistols, the pistols, try a shot, try a round, get a shot, get off a shot, try a long shot, a long shot, \
        tgt, lob one, lob a shot, \
        counter battery, counterbattery, plaster, put a ball through",
    ),
    (
        V::Throw,
        "throw, throw grenade, throw grenades | lob, toss, hurl, chuck, grenade, throw a grenade, lob grenades, \
        lob a grenade, toss grenades, toss a grenade, hurl grenades,  bomb",
    ),
    (V::Skirmish, "skirmish | skirm, hit and run, shoot and scoot, skrm, harass"),
    (
        V::HoldFire,
        "hold fire, cease fire, ceasefire, stop firing | \
        cease firing, stop shooting, save ammunition, save powder, check fire, no firing, no shooting, \
        holdfire, stay quiet, stay silent",
    ),
    (V::ResumeFire, "resume fire, resume firing | resume shooting, weapons free, free fire"),
    (
        V::Defend,
        "defend | def, meet any charge, meet a charge, meet charges, meet the charge, receive, receive cavalry, \
        hold out, hang on in, dig his heels in, dig their heels in, dig in his heels, defence, defense, answer charges, answer any charge",
    ),
    (
        V::Open,
        "open, open order, spread out | open ranks, open up, open out, loose order, skirmish order, extended order, \
        scatter, disperse, spread, fan out, extend ranks, open formation, loosen",
    ),
    (
        V::Close,
        "close, close order, close ranks, close up | tighten, tighten up, bunch up, close formation, reform, \
        shoulder to shoulder",
    ),
    (V::Limber, "limber, limber up, hitch | hitch up, pack up, hook up"),
    (V::Unlimber, "unlimber, un limber, unhitch | unpack, unhook"),
    (
        V::Split,
        "split, split off, detach | peel off, break off, drop off, hive off, separate, spin off, divide, det, detail, \
        peel, hive, make a new army, make a new force, become a separate force, carve off",
    ),
    (
        V::Merge,
        "merge, combine | amalgamate, consolidate, fold, unify, incorporate, add, connect, lump",
    ),
    (
        V::Join,
        "join, attach | rejoin, join up, join forces, reunite, go with, ride with, get with, hook up with, report to, \
        link up, linkup, team up with the, catch up with, catch up to, unite, join hands, meet up with, rendezvous with, \
        be with, be in with, go back in with, get back in with, get back to his company, get back to his regiment, \
        go back to his company, return to his company, go back to his regiment, return to his regiment",
    ),
    (
        V::Absorb,
        "| absorb, take command of, take over, take charge of, assume command of, swallow, pick up, collect, take in",
    ),
    (V::Give, "give, hand over, transfer | hand, assign, pass to, turn over"),
    (
        V::Avoid,
        "avoid, avoid battle, avoid combat, avoid enemy, evade | run away, refuse battle, decline battle, \
        slip away, keep away, \
        stay away, keep clear, steer clear, stay out of trouble, keep out of trouble, dodge, lie low, lay low, elude, \
        refuse to fight, avoid all contact, keep distance, \
        offer no battle, decline the engagement, decline the battle, melt away, not risk battle, not get caught, play safe, play it safe, \
        keep out of any fights, keep out of any fight, keep out of fights, stay out of fights, stay out of any fight, stay out \
        of any fights, keep out of the way, keep out of battle, keep out of any fighting, keep out of the fighting, stay out of any fighting, stay out of the fighting, not get into any fights, not get into a fight, \
        not get into fights, not pick any fights, not pick fights, not pick a fight, stop picking fights, decline engagement, decline any engagement, \
        decline an engagement, shirk a fight",
    ),
    (
        V::Fight,
        "fight, stand and fight, give battle, sally, sally out, break out | offer battle, accept battle, seek battle, \
        stand ground, make a stand, fight it out, \
        stand and fights, stand and give battle, sally forth, do battle, fight back, resist, risk battle, risk a battle, \
        risk an engagement",
    ),
    (
        V::Besiege,
        "besiege, lay siege, siege | invest, blockade, starve them out, starve out, surround, beseige, seige, \
        keep up the siege, keep up the seige, continue the siege, continue the investment, \
        keep the siege, carry on the siege, carry on with the siege, continue with the siege, press the siege, sit outside, keep \
        besieging, keep starving, maintain siege, wait outside, stay outside, remain outside",
    ),
    (V::Storm, "storm, assault | escalade, take by storm, by storm, by assault"),
    (
        V::Ally,
        "ally, alliance, team up, offer an alliance, offer alliance, accept alliance, make an alliance, form an alliance, \
        propose an alliance, accept | be friends, make friends, befriend, friends, be allies, allies, make peace, peace, truce, \
        same team, on the same team, on the same side, be on my team, partner, pact, teamup, side with, gang up with, \
        be my friend, be my ally, be partners, teammates, \
        make common cause, common cause, be on his team, be on your team, join my team, join forces with the, \
        be on our team, on our team, on my team, be on a team, on a team",
    ),
    (
        V::BreakAlliance,
        "break, unally, betray, end alliance, break alliance, leave alliance \
        | break up, \
        cancel alliance, stop being friends, stop being allies, unfriend, \
        double cross, break the truce, end the truce, break off the alliance",
    ),
    (
        V::Cancel,
        "cancel | undo, call off, forget, scrap, scratch, ignore, disregard, countermand, revoke, rescind, belay, delete, \
        strike out the order, never mind, nevermind, retract, erase, withdraw the order, withdraw my order, drop the order",
    ),
    (
        V::Repeat,
        "same again | same as before, same as last turn, same as last time, same orders, same order, same orders again, \
        as last turn, repeat, repeat orders, do the same again, do it again, same thing again, more of the same, \
        same as previous turn, repeat last turn, same orders as last turn, same orders as before, same orders as last time",
    ),
    (
        V::Guard,
        "| guard, hide, shelter, take cover, take shelter, protect, cover, watch, screen, observe, block, cut off, lurk",
    ),
    (
        V::Unsupported,
        "| dig, dig in, entrench, build, construct, erect, burn, torch, set fire, raid, pillage, plunder, loot, \
        forage, recruit, raise, enlist, scout, reconnoitre, reconnoiter, recon, patrol, spy, ambush, conceal, \
        lie down, go prone, kneel, duck, crouch, dismount, mount, spike, load, reload, resupply, supply, repair the, \
        heal, drill, train, swim, outflank, encircle, bribe, negotiate, parley, sabotage, barricade, \
        probe, feint, distract, lure, search, explore, recover, refit, \
        smoke, camouflage, sleep, execute the, hang, disband, promote, rename, delay, fortify",
    ),
];

pub(super) const WORDS: &[(Sense, &str)] = &[
    (
        Link(L::To),
        "to, into, onto, toward, towards | for, as far as, up to, over to, across to, on to, in to, down to, out to, \
        direction, in the direction of, in the place of, in place of, unto, bound for, twd, twds, destination, dest, \
        in direction of, direction of, in the direction",
    ),
    (
        Link(L::At),
        "at, in, on, upon, against | v, vs, versus, inside, within, atop, on top of, amongst, among, agst",
    ),
    (
        Link(L::Via),
        "via, through, by | thru, by way of, passing, passing by, passing through, passing for, going through, \
        going via, going by, stopping at, along, over, across, past, around by, round by, beyond, \
        taking the road through, by the road through, by the road of, taking the road by, on the road through, \
        by the way of, passing from",
    ),
    (Link(L::From), "from | out of, away from, off of, out from, leaving"),
    (Link(L::Of), "of |"),
    (Link(L::With), "with | using, use, w, along with, together with"),
    (Link(L::Under), "| under, under command of, under the command of, led by, commanded by"),
    (
        Link(L::Behind),
        "| behind, behind of, in behind, in rear of, to the rear of, in the rear of, at the back of, in back of",
    ),
    (Link(L::Before), "| in front of, ahead of, infront of, in advance of, to the front of"),
    (
        Link(L::Beside),
        "| beside, next to, alongside, near, near to, close to, adjacent to, nearer, closer to, nearer to, opposite",
    ),
    (
        Direction(D::Forward),
        "forward, forwards, ahead, fwd | onward, onwards, straight on, fw, fwds, frwd, to the front, \
        in front, dead ahead, forth, en avant",
    ),
    (
        Direction(D::Back),
        "back, backward, backwards | rearward, rearwards, to the rear, bk, bwd, bck, straight back, right back, \
        to where they were, to where it was, to where he was, where they were, where it was, where he was",
    ),
    (Direction(D::Left), "left | leftward, leftwards, leftmost, left hand, port"),
    (
        Direction(D::Right),
        "right | rightward, rightwards, rightmost, right hand, starboard, rt, rite",
    ),
    (Direction(D::Up), "| up, upward, upwards"),
    (Direction(D::Down), "| down, downward, downwards"),
    (Direction(D::Around), "around, round | right round, right around, right the way round"),
    (Direction(D::Compass(North)), "north, n | northward, northwards, nth, northern, due north"),
    (Direction(D::Compass(South)), "south, s | southward, southwards, sth, southern, due south"),
    (Direction(D::Compass(East)), "east, e | eastward, eastwards, eastern, due east"),
    (Direction(D::Compass(West)), "west | westward, westwards, western, due west"),
    (Direction(D::Diagonal(North, East)), "| northeast, north east, ne"),
    (Direction(D::Diagonal(North, West)), "| northwest, north west, nw"),
    (Direction(D::Diagonal(South, East)), "| southeast, south east, se"),
    (Direction(D::Diagonal(South, West)), "| southwest, south west, sw"),
    (Manner(M::Formation("pincers")), "pincers, pincer | pincer movement, pincer attack, pinch"),
    (Manner(M::Formation("flanking")), "flanking, flank | flanks, flanking attack, flank attack"),
    (
        Manner(M::Forced),
        "forced, forced march, force march | forced marches, force marches, forced marching, force marching, \
        double time, at the double, on the double, double quick, at full speed, full speed, at top speed, with all speed, \
        all speed, with all haste, post haste, flat out, as fast as possible, as fast as he can, as fast as they can, \
        as fast as it can, as fast as his legs will carry him, as fast as their legs will carry them, as fast as you can, as quickly as possible, as quickly as he can, as quick as he can, fm, \
        with all possible speed, with all possible haste, force the pace, forcing the pace, \
        force his march, force their march, force the march, force his pace, forces his march, double march",
    ),
    (
        Manner(M::AtWill),
        "at will | freely, as they please, as he sees fit, as they see fit, at anything, at anyone, at anybody, \
        at whatever, at whoever, anything that moves, anybody who comes, anyone who comes, anything that comes, \
        anyone that comes, anybody that comes, whoever comes, anything in range, anyone in range, anything that, at any who, upon any who, at what comes, targets of opportunity",
    ),
    (
        Manner(M::AllTheWay),
        "| as far as it can, as far as he can, as far as they can, as far as possible, as far as you can, \
        all the way, full move, full distance, max, maximum, a full move",
    ),
    (
        Manner(M::ToTheLast),
        "| at all costs, at any cost, at all hazards, to the last, to the last man, to the last round, to the last ditch, \
        to the last biscuit, to the last extremity, to the end, to the death",
    ),
    (Manner(M::Somewhat), "| a bit, a little, a little bit, a touch, a tad, somewhat, slightly"),
    (
        Manner(M::AtTheCrew),
        "gunners, crew | crews, gunner, crewmen, gun crew, artillerymen, \
        men working, guys working, men manning, guys manning, men serving, men who serve, men who work",
    ),
    (
        Manner(M::InPlace),
        "here | where it is, where he is, where they are, where you are, where it stands, where he stands, \
        where they stand, in place, as it is, as they are, as he is, as is, in position, on the spot, where we are, be, \
        were you are, were they are, were it is, were he is",
    ),
    (
        Manner(M::Likewise),
        "| as well, also, likewise, ditto, same, the same, do the same, does the same, same for, same with, so does, so do, \
        with him, with them, with it, along with him, along with them",
    ),
    (
        Condition(C::Outnumbered),
        "outnumbered | out numbered, outnumber, outnumbers, outmatched, outgunned, stronger, bigger, larger, \
        superior, weaker, too strong, too many, more men, odds are bad, odds are against, \
        more numerous, more of them, greater numbers, superior numbers, too big, heavier, more than him, more than he has",
    ),
    (
        Condition(C::Beaten),
        "beaten | defeated, loses, lose, losing, goes badly, goes wrong, go badly, go wrong, forced back, \
        driven back, pushed back, pushed out, of retreat, driven off, driven out, forced to retreat, worsted, defeat, must retreat, has to retreat, of a retreat",
    ),
    (
        Condition(C::Arrived),
        "| arrives, arrive, lands, turns up, shows up, appears, comes on, arrival, \
        land, come on, turn up, is here, gets here, get here",
    ),
    (
        Troops(&[Cavalry], Scope::Every),
        "cavalry, horse | cav, horses, horsemen, riders, troopers, cavalrymen, horsies, mounted troops",
    ),
    (Troops(&[Cavalry], Scope::One), "| horseman, horsey, horsie, rider, trooper"),
    (
        Troops(&[Cavalry], Scope::Named),
        "| dragoon, dragoons, hussar, hussars, lancers, cuirassiers",
    ),
    (
        Troops(&[Line, Militia], Scope::Every),
        "infantry | inf, foot, foot soldiers, infantrymen, musketeers, line infantry, muskets, footmen",
    ),
    (
        Troops(&[Line], Scope::Every),
        "line | regulars, line troops, line regiments, line companies, line units",
    ),
    (Troops(&[Militia], Scope::Every), "militia | militias, militiamen"),
    (
        Troops(&[Light], Scope::One),
        "light infantry, lights, skirmishers | light troops, light inf, light bobs, sharpshooters, \
        marksmen, snipers, light company",
    ),
    (
        Troops(&[Light], Scope::Named),
        "rifles, riflemen | rifle, rifleman, rangers, ranger, jagers, jager",
    ),
    (
        Troops(&[Grenadiers], Scope::Named),
        "grenadiers, grenadier | grens, gren, tall hats, tall hat, big hats, big hat, pointy hats, furry hats, bearskins, \
        grenade guys, grenade men, grenade throwers",
    ),
    (
        Troops(&[Gun], Scope::One),
        "gun, cannon | canon, big gun, field gun, field piece, piece, battery, pounder",
    ),
    (Troops(&[Gun], Scope::Every), "guns, cannons | canons, big guns, batteries"),
    (Troops(&[Gun, Mortar], Scope::Every), "artillery | arty, pieces"),
    (Troops(&[Mortar], Scope::One), "mortar | howitzer"),
    (Troops(&[Mortar], Scope::Every), "| mortars"),
    (
        Troops(&[Commander], Scope::One),
        "commander, general, officer, colonel, captain | leader, boss, cinc, chief, gen, cmdr, \
        commander in chief, horse guy, horse man, man on the horse, guy on the horse, offr, ofc, \
        lordship, excellency, his lordship, his excellency",
    ),
    (
        Unit(Q::One),
        "regiment, force, column, corps | regt, rgt, battalion, bn, brigade, bde, division, squadron, troop, command, group, \
        lot, garrison, detachment, squad, team, stand of, guy, soldier, fellow, chap",
    ),
    (
        Unit(Q::Plural),
        "men, troops, forces, army | regiments, battalions, brigades, squadrons, armies, guys, boys, lads, fellows, chaps, \
        soldiers, people, ones, dudes, folks, blokes, rascals, devils, scoundrels, rogues, blighters, mob, groups, columns, garrisons, commands, figures, officers, deployment, row, rank, wing",
    ),
    (
        Numbered,
        "unit, units, company, companies, co, coy, number, numbers | coys, nr, num, nos, kompanie, compagnie, compania",
    ),
    (
        Quantifier(Q::All),
        "all, everyone, everybody | every, each, both, everything, whole, entire, the lot, all of us, every one, every body",
    ),
    (
        Quantifier(Q::Rest),
        "rest, the rest, others, everyone else, everybody else, all others, all other, all the rest | remainder, \
        remaining, everything else, all else, other, all the others, all the other",
    ),
    (
        Quantifier(Q::Nobody),
        "| nobody, no one, noone, none, nobody else, no one else, nothing else",
    ),
    (
        Feature(F::Terrain(&[T::Hill])),
        "| hill, hills, ridge, height, heights, knoll, rise, high ground, hilltop, hillock, slope",
    ),
    (
        Feature(F::Terrain(&[T::Wood, T::Copse])),
        "| wood, woods, trees, tree, forest, copse, thicket, grove, woodland, orchard, bushes, treeline, tree line",
    ),
    (
        Feature(F::Terrain(&[T::House])),
        "house | houses, building, buildings, farmhouse, cottage, barn, village",
    ),
    (Feature(F::Terrain(&[T::Ruin])), "| ruin, ruins"),
    (Feature(F::Terrain(&[T::Bridge])), "bridge | bridges"),
    (Feature(F::Terrain(&[T::Ford])), "| ford, fords"),
    (Feature(F::Terrain(&[T::Road, T::Bridge])), "| road, roads, lane, highway, path"),
    (
        Feature(F::Terrain(&[T::Stream, T::River])),
        "| stream, river, brook, creek, water, sea, boat, boats, lake, lakes, ships, coast",
    ),
    (Feature(F::Terrain(&[T::Marsh])), "| marsh, swamp, bog"),
    (Feature(F::Terrain(&[T::Field])), "| field, cornfield, wheatfield, crops, meadow"),
    (
        Feature(F::Breastworks),
        "| breastwork, breastworks, works, fence, fences, wall, redoubt, earthworks, earthwork, rampart, \
        trench, trenches, entrenchments, defences, defenses",
    ),
    (Feature(F::Fort), "fort, ft | forts, fortress, walls, fortifications, stockade, citadel"),
    (Title, TITLES),
    (
        Detached,
        "party, man | lone, spare, single, straggler, stragglers, stray, solitary, detached, loose man, odd",
    ),
    (Nearest, "| nearest, closest, nearby"),
    (
        Article,
        "the, a, an | her, those, these, this, that, some, any, little, big, small, large, main, biggest, largest",
    ),
    (Our, "my, our | own, mine, me own"),
    (Their, "their | his, its, your, thy"),
    (
        Enemy,
        "enemy | enemies, foe, foes, opponent, opposition, hostile, baddies, bad guys, opposing",
    ),
    (
        Measure,
        "square, squares, space, spaces, times | sq, sqs, steps, pace, paces, fields, rows, ranks, hex, hexes, tile, tiles, \
        box, boxes, cell, cells, spot, spots, block, blocks, time, places",
    ),
    (Inches, "| inch, inches"),
    (Distance(1), "once | a step, a pace, a single step, a space"),
    (Distance(2), "twice, x2, 2x | double, a couple of squares, a couple, both times"),
    (
        Naming,
        "as, called | named, call it, call them, name it, name them, calling it, calling them, to be called, under the name, \
        known as, naming it, naming them, name, under the name of, call him, to be known as, call the new force, call that, \
        new force, a new force, the new force is, new name, name of, by the name of",
    ),
    (And, "and | plus, n then, while, whilst, meanwhile, as well as, who, which"),
    (
        Then,
        "then, and then | after that, after this, and after that, and after this, afterwards, afterward, thence, and after, followed by, next, finally, thereafter, \
        from there, and from there, whereupon, and afterwards",
    ),
    (But, "| but, however, though, although"),
    (Or, "| or, or else, otherwise, either"),
    (
        Except,
        "except, except for | excepting, apart from, other than, save for, bar, excluding, besides, but not, aside from, \
        with the exception of, minus, save, xcpt, exc, exept, accept for",
    ),
    (So, "| so, therefore, hence, thus, anyway, accordingly"),
    (
        Because,
        "| because, cos, coz, cause, cuz, since, so that, so as, in order, with a view to, before, lest, where, wherever, whatever, in hopes, \
        hoping, just in case, ready to, ready for, to be ready, to be safe, so he, so they, so it, so we, so i, so she, no matter, \
        no need to, no need for, rather than, instead of, as he, as they, as it, as we, as i, \
        it may take, it takes, pay him back, pay them back, no sense, no point, no use, no reason, handy for, too hot, serves them right, serves him right, whence, revenge for, good for, useful for, better for",
    ),
    (
        If,
        "if | in case, in the event, provided, providing, as long as, so long as, assuming, whenever, as soon as, only if, \
        in case of, in which, should he, should they, should the enemy, should it",
    ),
    (Stop, "| full stop, period, new line"),
    (Comma, "| comma"),
    (Unless, "| unless, until, till, til, untill, except if, even if, even when"),
    (
        Correction,
        "| no wait, wait no, no hang on, scratch that, scrap that, strike that, make that, correction, i mean, i meant, or rather, \
        belay that, on second thought, on second thoughts, change that to, change that, my mistake, no no, no sorry, sorry no, \
        actually no, no actually, hmm no, oops, whoops, that should be, should read, make it",
    ),
    (Apology, "| sorry, actually, rather, no, nope, nah"),
    (We, "| i, we, me, us, myself"),
    (You, "| you, u, yourself"),
    (They, "| he, she, they"),
    (It, "it | them, him, em, himself, itself, themselves"),
    (There, "there | thither"),
    (
        Not,
        "not | never, no longer, neither, nor, without, on no account, is on no account to, are on no account to, under no circumstances, no way, refrain from, refuse to",
    ),
    (
        Modal,
        "will, should, must | shall, ought to, is to, are to, has to, have to, needs to, had better, had best, would better, better, \
        gotta, got to, is going to, are going to, am going to, \
        is making, are making, will be, shall be, should be, must be, to be, can be",
    ),
    (Auxiliary, "do | does, can, could, would, may"),
    (
        Want,
        "please, pls | plz, kindly, pray, want, wants, would like, id like, like to, need, needs, let, tell, order, orders, \
        ask, make, instruct, direct, wish to, would love, would prefer, prefer, can you, could you, would you, \
        will you, be so good as to, be so kind as to, oblige me by, desire, require, intend to, decided to, have decided to, \
        convey to, time to, it is time to, it is time for, time for, propose, offer, \
        it would be best, it would be wise, it would be wisest, it would be better, it would be sensible, it would be prudent, \
        it is best, should like, see to it that, see that, be sure to, make sure, makes, wanting, am wanting, \
        it is my intention that, it is my wish that, it is my pleasure that, be obliged if, be grateful if, be glad if, be pleased if, appreciate it if, like it if, prefer it if, \
        \
        may as well, might as well, let us have, \
        \
        it wise, it wisest, it best, it prudent, it advisable, it sensible, oblige me, be pleased to",
    ),
    (Be, "| is, are, am"),
    (Have, "| have, has, having"),
    (
        Stative,
        "| look, looks, looking, seem, seems, know, knows, love, loves, hate, hates, likes, enjoy, feel, feels, sound, sounds, \
        lives, live, means, belongs, deserves, costs, happens, reminds, remember, wonder, understand, see, sees, matters, \
        holding up, sure can, really can, certainly can, can really, can certainly, carry on as before, carry on as usual, \
        carries on as before, carry on as, go on as, continue as, owe, owes",
    ),
    (
        Past,
        "| was, were, did, had, been, ago, yesterday, last turn, last time, last game, last week, last year, last night, \
        last move, earlier, should have, would have, could have, should of, would of, could of, might have, must have, used to, already, nearly, almost, \
        said, thought, told, saw, knew, lost, won, beat, missed, died, forgot, gave up, made, wanted, meant to, historically, \
        in real life, in history",
    ),
    (
        Hypothetical,
        "| probably, might, bet, wish, hope, hopefully, surely, likely, suspect, expect, predict, imagine, tempted, \
        thinking of, thinking about, considering, someday, one day, some day, eventually, next game, next time, next year, \
        next week, may have to, if only, no doubt, doubtless, always, usually, dream, would never, would not, planning to, \
        plan to, only a fool, fear, afraid that, worried, wondering",
    ),
    (
        Doubt,
        "| maybe, perhaps, possibly, next turn, later, the turn after, following turn, next move, soon, not sure, tomorrow, \
        one of them, one of you, one of my, one of our, the other one, either of them, half the, half of, half my, somewhere, anywhere, somehow, \
        the former, the latter, but first",
    ),
    (Says, "| says, say, saying, suggests, reckons, thinks, according to, wrote, writes, advises"),
    (
        Asking,
        "| what, wat, wats, why, how, when, whose, whom, whether, dare i, dare we, ought i, ought we, any point",
    ),
    (
        Social,
        "thanks, thx | thank, thank you, cheers, regards, sincerely, yours, hello, hi, hey, dear, greetings, bye, goodbye, \
        goodnight, welcome, compliments, congratulations, congrats, good, great, nice, lovely, awesome, brilliant, excellent, fine, bad, \
        poor, lucky, unlucky, luck, well done, well played, go easy, bravo, hurrah, hooray, huzzah, happy, merry, best, xx, xxx, lol, \
        haha, hahaha, ha, ouch, wow, oh no, damn, darn, drat, curse, long live, god save, hats off, servant, cool, clever, \
        sneaky, nasty, splendid, terrible, rip, signed, my love, take care, take that, orders follow, \
        send my love, give my love, send my regards, give my regards, \
        fire away, join us, defend yourself, stay safe, stay well, split the difference",
    ),
    (
        Filler,
        "now, straight, still, again, result | just, the next, right now, right away, all right, alright, at once, \
        this turn, this time, this move, this round, for now, for this turn, for the moment, for the time being, from now on, \
        if you would, if you please, if possible, if you can, if he can, if it can, if they can, if you will, if you could, \
        if you do not mind, if that is ok, if that is okay, if that is allowed, if able, if you would be so kind, \
        i think, i suppose, i guess, i reckon, i am afraid, i believe, of course, as planned, as ordered, as usual, as soon as possible, \
        give no quarter, no quarter, no mercy, all by himself, all by itself, all by themselves, all alone, on its own, on their own, on his own, by itself, by themselves, \
        by himself, \
        with all possible dispatch, with all possible despatch, with all dispatch, with all despatch, without delay, \
        if he pleases, present positions, their present positions, once more, if there is room, another turn, for his majesty, a round or two, at the gallop, at a gallop, at the trot, hang the consequences, once and for all, out of harm way, with all convenient speed, in good order, in formation of, formation, the first time, the second time, the third time, first, second, third, \
        well, ok, okay, oh, um, er, hmm, yes, yeah, please and thank you, go ahead and, try to, try and, attempt to, \
        get ready to, prepare to, instead, too, out, off, away, about, only, more, one more, further, far, front, \
        by the way, btw, in any case, for me, in that case, come on, go on, all together, together, at the same time, \
        straight away, turn by turn, what i said about, what i said for, the order for, the orders for, my order for, \
        my orders for, the order to, the orders to, my order to, my orders to, order for, orders for, last order, \
        field of fire, line of fire, line of sight, under fire, what is left of, what remains of, the remains of, the survivors \
        of, range of, musket range of, rifle range of, range, until i give the word, until i say, until i say so, until i say \
        otherwise, until further notice, until further orders, till further notice, till i say, till i say so, until told \
        otherwise, until ordered, death or glory, whatever happens, come what may, no matter what, if he wants to, if she wants to, if they want \
        to, if he would like to, if she would like to, if he will, best speed, in command, in charge, commanding, \
        as before, until told otherwise, if he wants, if she wants, if they want, if he would like, whether he wants, after all, for the present, \
        with all he has, with all they have, with all it has, with everything he has, with everything, with all his men, with \
        all his force, the relief of, each time, every time, as they go, heels, the valley, \
        if they would like, with the muskets, with their muskets, with muskets, when you are, \
        if that is all right, if that is alright, if that is fine, from here on, when he gets there, when they get there, \
        when it gets there, once he gets there, once they get there, once there, \
        leave it at that, the places of, places of, the positions of, this instant, in support, \
        if he would be so kind, if they would be so kind, de, du, von, between us, \
        lift the siege, lifts the siege, raises the siege, abandons the siege, raise the siege, abandon the siege, give up the siege, give up on the siege, break off the siege, on arrival, upon arrival, on arriving, for the king, with all convenient dispatch, apiece, \
        if need be, if necessary, as long as it can, as long as he can, as long as they can, as long as you can, \
        as long as possible, if it is all the same to you, ta, chur, mate, at the point of the bayonet, with his guns and baggage, too close, give up and, who can shoot, who can fire, \
        that can shoot, that can fire, a taste of iron, a taste of steel, a taste of lead, \
        next two, next three, next few, next two times, the next two, the next two times",
    ),
];

/// What may stand before a name.
pub(super) const TITLES: &str = "lord, col | sir, mr, mister, major, maj, lieutenant, lt, brigadier, brig, capt, genl, baron, \
    count, earl, marshal, marquis, duke, old, young, dear old, good old, comte, herr, monsieur, brave, gallant, glorious, noble, \
    trusty, poor old, valiant, player";

/// Verbs of motion that often say nothing by themselves, as in "go and fire".
pub(super) const LIGHT_VERBS: &[&str] = &["go", "goes", "come", "comes", "get", "gets"];

/// Other words for a word of a name: the first of each row stands for the rest.
pub(super) const NAME_SYNONYMS: &[&str] = &[
    "st saint",
    "fort ft",
    "mount mt",
    "point pt",
    "rifle riflemen rifleman",
    "jager jaeger yager yaeger chasseur",
    "highlander highland scot scottish scotsmen scotsman scotch jock kiltie",
    "hessian german",
    "loyal loyalist tory torie",
    "guard gds",
    "farm farmhouse farmstead",
    "tavern inn pub",
    "crossroad junction xroad",
    "mohawk indian native warrior",
    "marion fox",
    "burgoyne johnny",
    "riedesel baron brunswicker",
    "ticonderoga ti",
    "sumter gamecock",
    "ireland irish irishmen",
    "welch welsh welshmen",
    "maryland md marylander",
    "connecticut ct",
    "virginia va virginian",
    "pennsylvania pa pennsylvanian",
];

/// Other words for a side: the first of each row is its seat's name.
pub(super) const SIDE_SYNONYMS: &[&str] = &[
    "british britain brit redcoat lobster lobsterback pom english england crown uk gb",
    "american america rebel yank yankee patriot colonial colonist usa",
    "french france",
    "spanish spain spaniard",
    "portuguese portugal",
    "austrian austria",
    "prussian prussia",
    "russian russia",
];
