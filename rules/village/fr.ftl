### The village in French. Model-translated: no French speaker has reviewed it.
###
### People say « vous » to each other. A sentence about "they", whom it does not name, has no subject.
### Someone who is neither she nor he is « iel », and agrees with a middle dot: « blessé·e ».
### After the rules change, run `folkways translate village --to fr -o rules/village/fr.ftl`.

language = fr

## Forms
##
## A word can have its own `.de` and `.a` (« du conseil »), a feminine `.f`, and a `.gender`.
## A verb such as "attacked" also has `.objet`, with its pronoun, and `.accord` if that is direct.

form-il =
    { $it-gender ->
        [male] il
        [female] elle
       *[other] iel
    }
form-lui =
    { $it-gender ->
        [male] lui
        [female] elle
       *[other] ellui
    }
form-le =
    { $it-gender ->
        [male] le
        [female] la
       *[other] le·la
    }
form-e =
    { $it-gender ->
        [male] {""}
        [female] e
       *[other] ·e
    }
form-s =
    { $it ->
        [one] {""}
       *[other] s
    }
form-un =
    { $it-gender ->
        [female] une { $it }
       *[other] un { $it }
    }
form-de =
    { $it-sound ->
        [vowel] d’{ $it }
       *[other] de { $it }
    }
form-que =
    { $it-sound ->
        [vowel] qu’{ $it }
       *[other] que { $it }
    }
form-a = à { $it }

## <core/time>

# Use: Explains `days_ago`.
# Source: event {E} was {Days} days ago
rule-event-was-days-ago-7bdbb078 = l’événement { $E } remonte { $Days-a } jour{ $Days-s }

# Use: Explains `did_within`.
# Source: {Actor} did {Action} to {Target} within the last {Days} days
rule-did-to-within-the-last-887895d7 = { $Action } de la part { $Actor-de } envers { $Target }, il y a { $Days } jour{ $Days-s } au plus

# Use: Explains `times_within`.
# Source: {Actor} did {Action} to {Target} {N} times in the last {Days} days
rule-did-to-times-in-the-de978f03 = { $Action } de la part { $Actor-de } envers { $Target }, { $N } fois en { $Days } jour{ $Days-s }

## <core/kinship>

# Use: Explains `child`.
# Source: {A} is a child of {B}
rule-is-a-child-of-bf547bb2 =
    { $A } est { $A-gender ->
        [male] le fils
        [female] la fille
       *[other] l’enfant
    } { $B-de }

# Use: Explains `sibling`.
# Source: {A} is a sibling of {B}
rule-is-a-sibling-of-b93c1f6f =
    { $A } est { $A-gender ->
        [male] le frère
        [female] la sœur
       *[other] de la fratrie
    } { $B-de }

# Use: Explains `grandparent`.
# Source: {A} is a grandparent of {B}
rule-is-a-grandparent-of-f5607885 =
    { $A } est { $A-gender ->
        [male] le grand-père
        [female] la grand-mère
       *[other] un grand-parent
    } { $B-de }

# Use: Explains `aunt_or_uncle`.
# Source: {A} is an aunt or uncle of {B}
rule-is-an-aunt-or-uncle-5b49c938 =
    { $A } est { $A-gender ->
        [male] l’oncle
        [female] la tante
       *[other] l’oncle ou la tante
    } { $B-de }

# Use: Explains `cousin`.
# Source: {A} is a cousin of {B}
rule-is-a-cousin-of-699378bb = { $A } est { $A-le } cousin{ $A-e } { $B-de }

# Use: Explains `in_law`.
# Source: {A} is an in-law of {B}
rule-is-an-in-law-of-4b2d8ac3 = { $A } est de la belle-famille { $B-de }

# Use: Explains `close_kin`.
# Source: {A} is close family of {B}
rule-is-close-family-of-e7445faf = { $A } est de la proche famille { $B-de }

# Use: Explains `kin`.
# Source: {A} is family of {B}
rule-is-family-of-86adf4dc = { $A } est de la famille { $B-de }

# Use: Explains `married`.
# Source: {A} is married
rule-is-married-1d0a0a16 = { $A } est marié{ $A-e }

# Use: Explains `adult`.
# Source: {P} is grown up
rule-is-grown-up-3a98f0ab = { $P } est adulte

## <core/actions>

# Use: Explains `prevents`.
# Source: {Target} is dead
rule-is-dead-2c8ed2a0 = { $Target } est mort{ $Target-e }

# Use: Explains `prevents`.
# Source: `{Action}` needs a target, other than {Actor}
rule-needs-a-target-other-than-e08a4e38 = il faut pour cela ({ $Action }) une autre cible { $Actor-que }

# Use: Explains `prevents`.
# Source: {Actor} does not have {Amount} to give
rule-does-not-have-to-give-2cc021af = { $Actor } n’a pas { $Amount } pièce{ $Amount-s } à donner

# Use: Explains `prevents`.
# Source: {Target} has left town
rule-has-left-town-b3dfa892 = { $Target } a quitté le pays

## <core/regard>

# Use: Explains `buff`.
# Source: they are friendly by nature
rule-they-are-friendly-by-nature-64b78fca = est d’un naturel aimable

# Use: Said in character, for `buff`.
# Source: Always glad of a new face.
rule-always-glad-of-a-new-30934eef = Ça fait toujours plaisir de voir une nouvelle tête.

# Use: Explains `buff`.
# Source: they are grumpy by nature
rule-they-are-grumpy-by-nature-53d68030 = est d’un naturel grognon

# Use: Said in character, for `buff`.
# Source: What do you want?
rule-what-do-you-want-d61f577a = Qu’est-ce que vous voulez ?

# Use: Explains `buff`.
# Source: they share a faith
rule-they-share-a-faith-d12c1c34 = ils partagent la même foi

# Use: Said in character, for `buff`.
# Source: I have seen you at prayer.
rule-i-have-seen-you-at-01dbf8dc = Je vous ai vu{ $toward-e } à la prière.

# Use: Explains `buff`.
# Source: they are family
rule-they-are-family-d2d6a7ad = ils sont de la même famille

# Use: Said in character, for `buff`.
# Source: You are family.
rule-you-are-family-ffeb9921 = Vous êtes de la famille.

# Use: Explains `buff`.
# Source: they are old friends
rule-they-are-old-friends-2ce248c1 = une vieille amitié les lie

# Use: Said in character, for `buff`.
# Source: We go back a long way.
rule-we-go-back-a-long-9bdf3dcf = Nous deux, ça ne date pas d’hier.

# Use: Explains `reacts`.
# Source: they had a pleasant talk with {Actor}
rule-they-had-a-pleasant-talk-b6240682 = a eu une agréable conversation avec { $Actor }

# Use: Said in character, for `reacts`.
# Source: Good talking to you.
rule-good-talking-to-you-e3e00369 = C’était un plaisir de bavarder.

# Use: Explains `regard`.
# Source: {A}'s regard for {B} is {V}
rule-s-regard-for-is-8628e5ef = l’estime { $A-de } pour { $B } est { $V-de }

# Use: Explains `regard`.
# Source: {A} has never heard of {B}
rule-has-never-heard-of-0c3c816d = { $A } n’a jamais entendu parler { $B-de }

# Use: Explains `resents`.
# Source: {A} holds a grudge against {B}
rule-holds-a-grudge-against-7a6e9939 = { $A } en veut { $B-a }

# Use: Explains `heeds`.
# Source: {A} would listen to {B}
rule-would-listen-to-d141c520 = { $A } écouterait { $B }

# Use: Explains `trusts`.
# Source: {A} trusts {B}
rule-trusts-6f5e4a55 = { $A } fait confiance { $B-a }

# Use: Explains `devoted`.
# Source: {A} thinks the world of {B}
rule-thinks-the-world-of-bbfb1b84 = { $A } ne jure que par { $B }

## <core/retaliation>

# Use: Explains `reacts`.
# Source: {Actor} {Deed} them
rule-them-5901ec32 =
    { $Actor } { $Deed-objet }{ $Deed-accord ->
        [oui] { $who-e }
       *[non] {""}
    }

# Use: Said in character, for `reacts`.
# Source: I will not forget what you did to me.
rule-i-will-not-forget-what-510c194b = Je n’oublierai pas ce que vous m’avez fait.

# Use: Explains `reacts`.
# Source: they heard that {Actor} {Deed} {Victim}, their close family
rule-they-heard-that-their-close-7a706247 = a appris { $Actor-que } { $Deed } { $Victim }, de sa proche famille

# Use: Said in character, for `reacts`.
# Source: You hurt my family.
rule-you-hurt-my-family-7cfebb6f = Vous avez fait du mal aux miens.

# Use: Explains `reacts`.
# Source: they heard that {Actor} {Deed} their relative {Victim}
rule-they-heard-that-their-relative-bc62ad1c = a appris { $Actor-que } { $Deed } { $Victim }, de sa parenté

# Use: Said in character, for `reacts`.
# Source: You hurt one of ours.
rule-you-hurt-one-of-ours-ebe916e5 = Vous avez fait du mal à l’un des nôtres.

# Use: Explains `retaliates`.
# Source: {X} wants revenge on {Y}, who hurt their relative {Victim}
rule-wants-revenge-on-who-hurt-156781b4 = { $X } veut se venger { $Y-de }, qui a fait du mal { $Victim-a }, de sa parenté

# Use: Explains `reacts`.
# Source: they heard that {Actor} {Deed} {Victim}, whom they hate
rule-they-heard-that-whom-they-0fab4588 = a appris { $Actor-que } { $Deed } { $Victim }, sa bête noire

# Use: Said in character, for `reacts`.
# Source: {Victim} had it coming.
rule-had-it-coming-a05e1961 = { $Victim-Name } ne l’a pas volé.

## <core/reciprocity>

# Use: Said in character, for `reacts`.
# Source: I owe you my thanks.
rule-i-owe-you-my-thanks-d4a64acf = Je vous dois des remerciements.

# Use: Explains `reacts`.
# Source: they heard that {Actor} {Deed} {Helped}
rule-they-heard-that-0e8dce2c = a appris { $Actor-que } { $Deed } { $Helped }

# Use: Said in character, for `reacts`.
# Source: You were good to {Helped}.
rule-you-were-good-to-57785415 = Vous avez fait preuve de bonté envers { $Helped }.

## <core/jealousy>

# Use: Explains `attached`.
# Source: {A} is attached to {B}
rule-is-attached-to-d8158499 = { $A } est attaché{ $A-e } { $B-a }

# Use: Explains `welcomes`.
# Source: {Beloved} welcomes {Suitor}'s attention
rule-welcomes-s-attention-f9687403 = { $Beloved } est sensible aux attentions { $Suitor-de }

# Use: Explains `reacts`.
# Source: {Suitor} has been courting them
rule-has-been-courting-them-df5dcac8 = { $Suitor } lui fait la cour

# Use: Said in character, for `reacts`.
# Source: I was hoping you would come by.
rule-i-was-hoping-you-would-2ae2a7da = J’espérais que vous passeriez.

# Use: Explains `reacts`.
# Source: {Rival} has been courting {Beloved}
rule-has-been-courting-d03df3e2 = { $Rival } fait la cour { $Beloved-a }

# Use: Said in character, for `reacts`.
# Source: Stay away from {Beloved}.
rule-stay-away-from-7bcd0a3b = Ne vous approchez pas { $Beloved-de }.

# Use: Explains `reacts`.
# Source: {Rival} has been courting {Beloved}, and they are the jealous kind
rule-has-been-courting-and-they-08aa3460 = { $Rival } fait la cour { $Beloved-a }, ce qui attise sa jalousie

# Use: Said in character, for `reacts`.
# Source: If I see you near {Beloved} again...
rule-if-i-see-you-near-94cc8fde = Si je vous reprends à tourner autour { $Beloved-de }…

## <core/vouching>

# Use: Explains `speaks_for`.
# Source: {Speaker} spoke to {Listener} for {Offender}
rule-spoke-to-for-79602e82 = { $Speaker } a plaidé pour { $Offender } auprès { $Listener-de }

# Use: Explains `speaks_for`.
# Source: {Speaker} spoke to {Listener} for {Offender}, as a favour
rule-spoke-to-for-as-a-288a1dec = { $Speaker } a plaidé pour { $Offender } auprès { $Listener-de }, pour rendre service

# Use: Explains `prevents`.
# Source: say whom {Speaker} speaks for, with `on_behalf_of`
rule-say-whom-speaks-for-with-00138e22 = précisez pour qui parle { $Speaker }, avec `on_behalf_of`

# Use: Explains `reacts`.
# Source: {Speaker} spoke up for {Offender}
rule-spoke-up-for-cbbf7aad = { $Speaker } a pris la défense { $Offender-de }

# Use: Said in character, for `reacts`.
# Source: {Speaker} says that you are not so bad.
rule-says-that-you-are-not-8c2723f8 = { $Speaker-Name } dit que vous n’avez pas un mauvais fond.

# Use: Explains `reacts`.
# Source: {Speaker} took the side of {Offender}
rule-took-the-side-of-cb46d73b = { $Speaker } a pris le parti { $Offender-de }

# Use: Said in character, for `reacts`.
# Source: I did not expect that of you.
rule-i-did-not-expect-that-2728cc19 = Je n’attendais pas cela de vous.

# Use: Explains `could_vouch`.
# Source: {Friend} could speak to {Enemy} for {Offender}
rule-could-speak-to-for-8f6b6ed1 = { $Friend } pourrait plaider pour { $Offender } auprès { $Enemy-de }

# Use: Explains `reacts`.
# Source: {Offender} apologised
rule-apologised-deb41416 = { $Offender } a présenté ses excuses

# Use: Said in character, for `reacts`.
# Source: Well. At least you said it.
rule-well-at-least-you-said-7cbfc751 = Bon. Au moins, c’est dit.

## <core/doors>

# Use: Explains `prevents`.
# Source: {Target} will not agree to `{Action}` from {Actor}
rule-will-not-agree-to-from-476b74f8 = { $Target } n’acceptera pas cela ({ $Action }) de la part { $Actor-de }

# Use: Explains `can`.
# Source: {Me} can always try to {Action} {Them}
rule-can-always-try-to-d745466c = { $Me } peut toujours tenter cela ({ $Action }) avec { $Them }

# Use: Explains `can`.
# Source: {Them} would trade under the counter with {Me}
rule-would-trade-under-the-counter-48e16af7 = { $Them } ferait affaire sous le manteau avec { $Me }

# Use: Explains `can`.
# Source: {Them} would take a bribe from {Me}
rule-would-take-a-bribe-from-026e315f = { $Them } accepterait un pot-de-vin { $Me-de }

# Use: Explains `can`.
# Source: {Them} would work for {Me}
rule-would-work-for-d2fa792a = { $Them } travaillerait pour { $Me }

# Use: Explains `for_hire`.
# Source: {P} is free to take a job
rule-is-free-to-take-a-f9ff3ad3 = { $P } est libre de prendre un emploi

# Use: Explains `reacts`.
# Source: {Actor} paid them to look the other way
rule-paid-them-to-look-the-22dfb19f = { $Actor } l’a payé{ $who-e } pour fermer les yeux

# Use: Said in character, for `reacts`.
# Source: I never saw you.
rule-i-never-saw-you-5cbc91e4 = Je ne vous ai jamais vu{ $toward-e }.

## <core/favours>

# Use: Explains `can`.
# Source: {Them} owes {Me} a favour
rule-owes-a-favour-1b3e5d68 = { $Them } doit un service { $Me-a }

# Use: Explains `prevents`.
# Source: {Friend} was not asked about anyone whom they know: name them with `to`
rule-was-not-asked-about-anyone-0a8005ac = on n’a parlé { $Friend-a } d’aucune de ses connaissances : nommez-en une avec `to`

# Use: Explains `prevents`.
# Source: {Friend} knows nobody who is looking for work
rule-knows-nobody-who-is-looking-522754fc = { $Friend } ne connaît personne qui cherche du travail

# Use: Explains `lead`.
# Source: {Friend} would send {Hand} to {Asker}
rule-would-send-to-181fbe53 = { $Friend } enverrait { $Hand } { $Asker-a }

# Use: Explains `reacts`.
# Source: {Friend} introduced {Asker}
rule-introduced-ecbe93fa = { $Friend } lui a présenté { $Asker }

# Use: Said in character, for `reacts`.
# Source: Any friend of {Friend}'s...
rule-any-friend-of-s-03aef2f1 = Les amis { $Friend-de } sont mes amis.

# Use: Explains `receives`.
# Source: {B} would receive {A}
rule-would-receive-76744906 = { $B } recevrait { $A }

## <core/trade>

# Use: Explains `refuses`.
# Source: {A} will not trade with {B}
rule-will-not-trade-with-2bedc76c = { $A } refuse de commercer avec { $B }

# Use: Said in character, for `refuses`.
# Source: Take your business elsewhere.
rule-take-your-business-elsewhere-cc497625 = Allez faire vos affaires ailleurs.

# Use: Explains `deals_with`.
# Source: {A} trusts {B} enough to deal in {Good}
rule-trusts-enough-to-deal-in-ae344ee6 = { $A } se fie assez { $B-a } pour le commerce { $Good-de }

# Use: Explains `deals_with`.
# Source: {A} will deal in {Good} with anyone who trusts them
rule-will-deal-in-with-anyone-c9b2875c = { $A } fait commerce { $Good-de } avec quiconque lui fait confiance

## <core/inheritance>

# Use: Explains `next_of_kin`.
# Source: {Heir} is the spouse or a child of {Dead}
rule-is-the-spouse-or-a-cb596551 =
    { $Heir } est { $Heir-gender ->
        [male] l’époux ou le fils
        [female] l’épouse ou la fille
       *[other] le conjoint ou l’enfant
    } { $Dead-de }

## <core/wants>

# Use: Explains `wants`.
# Source: {P} may leave things be
rule-may-leave-things-be-024e0dd3 = { $P } peut ne rien faire

# Use: Explains `wants`.
# Source: {P} runs into {Q} today
rule-runs-into-today-1fe14dc8 = { $P } tombe sur { $Q } aujourd’hui

# Use: Explains `wants`.
# Source: {P} passes {Q} in the street today
rule-passes-in-the-street-today-2f49d1d1 = { $P } croise { $Q } dans la rue aujourd’hui

# Use: Explains `wants`.
# Source: {Q} is {P}'s sweetheart
rule-is-s-sweetheart-3723a2e7 = { $Q } est l’élu{ $Q-e } du cœur { $P-de }

# Use: Explains `wants`.
# Source: {P} is forgiving, and {Q} resents them
rule-is-forgiving-and-resents-them-a7e9c96a = { $P } a le pardon facile, et { $Q } lui en veut

# Use: Explains `wants`.
# Source: {P} means to pay {Q} back
rule-means-to-pay-back-f86207f2 = { $P } compte rendre { $Q-a } la monnaie de sa pièce

## <core/keepers>

# Use: Explains `would_keep`.
# Source: {P} could keep the {Premises}
rule-could-keep-the-8c1e0943 = { $P } pourrait tenir { $Premises-un }

## <core/shops>

# Use: Explains `greed`.
# Source: {Keeper} is greedy
rule-is-greedy-6233d076 = { $Keeper } est cupide

# Use: Explains `greed`.
# Source: {Keeper} drives an ordinary bargain
rule-drives-an-ordinary-bargain-7daa1981 = { $Keeper } marchande comme tout le monde

# Use: Explains `greed`.
# Source: {Keeper} is generous
rule-is-generous-a89eb26f = { $Keeper } a le cœur sur la main

# Use: Explains `reactivity`.
# Source: {Keeper} is quick to change prices
rule-is-quick-to-change-prices-93e25b3d = { $Keeper } change vite ses prix

# Use: Explains `reactivity`.
# Source: {Keeper} changes prices as most do
rule-changes-prices-as-most-do-fd495545 = { $Keeper } change ses prix comme tout le monde

# Use: Explains `reactivity`.
# Source: {Keeper} is slow to change prices
rule-is-slow-to-change-prices-852470c1 = { $Keeper } tarde à changer ses prix

# Use: Explains `surcharge`.
# Source: {Keeper} has taken against {Customer}
rule-has-taken-against-824f3e71 = { $Keeper } a pris { $Customer } en grippe

# Use: Explains `turns_away`.
# Source: {Customer} will not set foot in {Keeper}'s shop
rule-will-not-set-foot-in-0d0dc2eb = { $Customer } refuse de mettre les pieds dans la boutique { $Keeper-de }

# Use: Explains `turns_away`.
# Source: {P} may not trade in {Good}
rule-may-not-trade-in-be0e0933 = { $P } n’a pas le droit de faire commerce { $Good-de }

# Use: Explains `turns_away`.
# Source: {Good} changes hands only between people who trust each other
rule-changes-hands-only-between-people-fc0a1851 = le commerce { $Good-de } ne se fait qu’entre gens de confiance

## <core/tavern>

# Use: Explains `goes_out`.
# Source: {P} fancies a drink
rule-fancies-a-drink-85118b5a = { $P } boirait bien un verre

# Use: Explains `stays_away`.
# Source: {P} has had enough of {Keeper}
rule-has-had-enough-of-16feb283 = { $P } en a assez { $Keeper-de }

# Use: Explains `reacts`.
# Source: {Keeper} served them promptly
rule-served-them-promptly-0b09b9cd = { $Keeper } l’a servi{ $who-e } sans tarder

# Use: Said in character, for `reacts`.
# Source: You keep a good house.
rule-you-keep-a-good-house-9e52fd73 = Vous tenez bien votre maison.

# Use: Explains `reacts`.
# Source: {Keeper} kept them waiting
rule-kept-them-waiting-7d2c5450 = { $Keeper } l’a fait attendre

# Use: Said in character, for `reacts`.
# Source: I thought I would die of thirst.
rule-i-thought-i-would-die-7c93f572 = J’ai cru mourir de soif.

# Use: Explains `reacts`.
# Source: they gave up waiting at {Keeper}'s bar
rule-they-gave-up-waiting-at-89f547cb = en a eu assez d’attendre au comptoir { $Keeper-de }

# Use: Said in character, for `reacts`.
# Source: I stood there all night.
rule-i-stood-there-all-night-238e69e1 = J’ai fait le pied de grue toute la soirée.

## <village/norms>

# Use: Explains `reacts`.
# Source: they keep the watch, and {Actor} {Deed} {Victim}, whom they know
rule-they-keep-the-watch-and-506ea9c1 = fait partie du guet, et { $Actor } { $Deed } { $Victim }, une de ses connaissances

# Use: Said in character, for `reacts`.
# Source: I have my eye on you.
rule-i-have-my-eye-on-c85ca1aa = Je vous ai à l’œil.

## <core/childhood>

# Use: Explains `infant`.
# Source: {P} is under five
rule-is-under-five-a27137fd = { $P } a moins de cinq ans

# Use: Explains `scales_want`.
# Source: they are too young
rule-they-are-too-young-25ea74f2 = est trop jeune

# Use: Explains `scales_want`.
# Source: {Q} is too young for that
rule-is-too-young-for-that-1a4c67a1 = { $Q } est trop jeune pour cela

# Use: Explains `wants`.
# Source: {P} runs into {Q}, who is a child too
rule-runs-into-who-is-a-983826d2 = { $P } tombe sur { $Q }, qui est aussi un{ $Q-e } enfant

# Use: Explains `wants`.
# Source: {P} runs into {Q}, a child of the family
rule-runs-into-a-child-of-cf5fbd30 = { $P } tombe sur { $Q }, un{ $Q-e } enfant de la famille

# Use: Explains `reacts`.
# Source: {Playmate} played with them
rule-played-with-them-4460a94d = { $Playmate } a joué avec { $who-lui }

# Use: Said in character, for `reacts`.
# Source: Can we do that again?
rule-can-we-do-that-again-aa654538 = On recommence ?

## <core/pastimes>

# Use: Said in character, for `reacts`.
# Source: That was a good day.
rule-that-was-a-good-day-738d48f7 = C’était une belle journée.

# Use: Explains `wants`.
# Source: {P} runs into {Q}, whom they trust
rule-runs-into-whom-they-trust-deeeaa7c = { $P } tombe sur { $Q }, qui a sa confiance

# Use: Explains `wants`.
# Source: {Q} is getting on
rule-is-getting-on-3760ac00 =
    { $Q } se fait { $Q-gender ->
        [male] vieux
        [female] vieille
       *[other] âgé·e
    }

# Use: Explains `wants`.
# Source: {Q} is old enough to learn, and {P} is a {Trade}
rule-is-old-enough-to-learn-03255add =
    { $Q } est en âge d’apprendre, et { $P } est { $P-gender ->
        [female] { $Trade-f }
       *[other] { $Trade }
    }

# Use: Explains `wants`.
# Source: {P} and {Q} are in the same trade
rule-and-are-in-the-same-e5f22ca4 = { $P } et { $Q } font le même métier

# Use: Explains `wants`.
# Source: {P} fancies their luck against {Q}
rule-fancies-their-luck-against-2af47d08 = { $P } tenterait bien sa chance contre { $Q }

# Use: Explains `reacts`.
# Source: they lost {Stake} to {Winner} at dice
rule-they-lost-to-at-dice-378c4027 = a perdu { $Stake } pièce{ $Stake-s } aux dés contre { $Winner }

# Use: Said in character, for `reacts`.
# Source: I would like a look at those dice.
rule-i-would-like-a-look-0e670b7d = J’aimerais bien voir ces dés de plus près.

# Use: Explains `wants`.
# Source: {P} is {Virtue}, and {Q} is {Failing}
rule-is-and-is-55f7285f =
    { $P } est { $P-gender ->
        [female] { $Virtue-f }
       *[other] { $Virtue }
    }, et { $Q } est { $Q-gender ->
        [female] { $Failing-f }
       *[other] { $Failing }
    }

# Use: Explains `reacts`.
# Source: {Scold} lectured them
rule-lectured-them-8c78e172 = { $Scold } lui a fait la morale

# Use: Said in character, for `reacts`.
# Source: Mind your own affairs.
rule-mind-your-own-affairs-c50188c2 = Mêlez-vous de vos affaires.

## <core/neighbours>

# Use: Explains `wants`.
# Source: {Q} would listen to {P}, and holds a grudge against their friend {Friend}
rule-would-listen-to-and-holds-615ccb92 = { $Q } écouterait { $P }, et en veut à son ami{ $Friend-e } { $Friend }

# Use: Explains `wants`.
# Source: {P} has fallen out with {Q}, and runs into them
rule-has-fallen-out-with-and-392f0c01 = { $P } tombe sur { $Q }, avec qui { $P-il } est brouillé{ $P-e }

# Use: Explains `wants`.
# Source: {Friend} knows {Other}, whom {P} has never met
rule-knows-whom-has-never-met-ac2c3503 = { $Friend } connaît { $Other }, { $P-que } n’a jamais rencontré{ $Other-e }

# Use: Explains `wants`.
# Source: {P} needs a hand, and {Friend} may know of one
rule-needs-a-hand-and-may-7b9fe55b = { $P } a besoin de bras, et { $Friend } connaît peut-être quelqu’un

# Use: Explains `wants`.
# Source: {P} needs a hand, and {Q} needs the money
rule-needs-a-hand-and-needs-169e8980 = { $P } a besoin de bras, et { $Q } a besoin d’argent

# Use: Explains `wants`.
# Source: {P} is vengeful, and hates {Q} beyond bearing
rule-is-vengeful-and-hates-beyond-72413618 = { $P } a la rancune tenace, et voue { $Q-a } une haine mortelle

## <core/amounts>

# Use: Explains `purse_allows`.
# Source: {Payer}'s purse is good for {Amount}
rule-s-purse-is-good-for-e9356cc2 = { $Payer } a de quoi payer { $Amount } pièce{ $Amount-s }

# Use: Explains `wants`.
# Source: {P} can spare {Amount}
rule-can-spare-7be29079 = { $P } peut se passer { $Amount-de } pièce{ $Amount-s }

# Use: Explains `wants`.
# Source: {Q} looks good for {Amount}
rule-looks-good-for-3982dee8 = on pourrait tirer { $Amount } pièce{ $Amount-s } { $Q-de }

# Use: Explains `scales_want`.
# Source: they have nothing to spare
rule-they-have-nothing-to-spare-251653fc = n’a rien de trop

# Use: Explains `scales_want`.
# Source: {Q} has nothing worth taking
rule-has-nothing-worth-taking-5a19867d = { $Q } n’a rien qui vaille d’être pris

# Use: Explains `scales_want`.
# Source: {Q} could not think better of them
rule-could-not-think-better-of-bf44efb5 = { $Q } ne saurait l’estimer davantage

## <core/debts>

# Use: Explains `wants`.
# Source: {Q} is far better off than {P}, and trusts them
rule-is-far-better-off-than-96c10056 = { $Q } est bien plus à l’aise { $P-que }, et lui fait confiance

# Use: Explains `starts`.
# Source: they borrowed it
rule-they-borrowed-it-6a0e8c83 = a emprunté cette somme

# Use: Explains `wants`.
# Source: {P} owes {Q} {Loan}
rule-owes-a8f89025 = { $P } doit { $Loan } pièce{ $Loan-s } { $Q-a }

# Use: Explains `reacts`.
# Source: {P} paid back what they borrowed
rule-paid-back-what-they-borrowed-a4f60c67 = { $P } a remboursé son emprunt

# Use: Said in character, for `reacts`.
# Source: I knew that you were good for it.
rule-i-knew-that-you-were-7f5e49b6 = Je savais qu’on pouvait compter sur vous.

# Use: Explains `wants`.
# Source: {P} has owed {Q} {Loan} for too long
rule-has-owed-for-too-long-332ad811 = { $P } doit { $Loan } pièce{ $Loan-s } { $Q-a } depuis trop longtemps

# Use: Explains `reacts`.
# Source: {Q} pressed them for money
rule-pressed-them-for-money-f99b4466 = { $Q } lui a réclamé son argent

# Use: Said in character, for `reacts`.
# Source: You will have it when I have it.
rule-you-will-have-it-when-53e2d16c = Vous l’aurez quand je l’aurai.

# Use: Explains `reacts`.
# Source: {P} never paid back {Loan}
rule-never-paid-back-28e39c40 = { $P } n’a jamais remboursé sa dette { $Loan-de } pièce{ $Loan-s }

# Use: Said in character, for `reacts`.
# Source: You still have my money.
rule-you-still-have-my-money-43964bae = Vous avez toujours mon argent.

# Use: Explains `notable`.
# Source: {P} fell on hard times, and had to borrow {Loan} from {Q}
rule-fell-on-hard-times-and-77978d92 = { $P } a connu la gêne, et a dû emprunter { $Loan } pièce{ $Loan-s } { $Q-a }

# Use: Explains `notable`.
# Source: {P} never paid back the {Loan} that {Q} had lent {P:them}
rule-never-paid-back-the-that-7dc47382 = { $P } n’a jamais remboursé la somme { $Loan-de } pièce{ $Loan-s } { $Q-que } lui avait prêtée

## <core/courtship>

# Use: Explains `wants`.
# Source: {P} is single, and runs into {Q}, who is too
rule-is-single-and-runs-into-cc654bfd = { $P } est célibataire, et tombe sur { $Q }, qui l’est aussi

# Use: Explains `wants`.
# Source: {P} means to marry {Q}
rule-means-to-marry-2c9f2b1a = { $P } compte épouser { $Q }

# Use: Explains `scales_want`.
# Source: {Q} would not welcome it
rule-would-not-welcome-it-963791cd = { $Q } le prendrait mal

# Use: Explains `wants`.
# Source: {Q} has won {P}'s heart
rule-has-won-s-heart-cbafc50f = { $Q } a conquis le cœur { $P-de }

# Use: Explains `says_yes`.
# Source: {Q} says yes to {P}
rule-says-yes-to-5e0de0d9 = { $Q } dit oui { $P-a }

# Use: Explains `starts`.
# Source: {Q} said yes
rule-said-yes-eb05cab3 = { $Q } a dit oui

# Use: Explains `reacts`.
# Source: they are to marry {B}
rule-they-are-to-marry-d2741bff = va épouser { $B }

# Use: Said in character, for `reacts`.
# Source: I am counting the days.
rule-i-am-counting-the-days-fe543c45 = Je compte les jours.

# Use: Explains `reacts`.
# Source: {Q} turned them down
rule-turned-them-down-a4803512 = { $Q } l’a éconduit{ $who-e }

# Use: Said in character, for `reacts`.
# Source: I thought that you cared for me.
rule-i-thought-that-you-cared-c989bacf = Je croyais que vous teniez à moi.

# Use: Explains `starts`.
# Source: they took their vows
rule-they-took-their-vows-6807c828 = ils ont échangé leurs vœux

# Use: Explains `wants`.
# Source: {P} has gone off {Q}
rule-has-gone-off-9b58ec95 = { $P } s’est lassé{ $P-e } { $Q-de }

# Use: Explains `reacts`.
# Source: {P} broke it off
rule-broke-it-off-c9917a2c = { $P } a rompu

# Use: Said in character, for `reacts`.
# Source: You led me on.
rule-you-led-me-on-c29fec73 = Vous m’avez mené{ $who-e } en bateau.

# Use: Explains `notable`.
# Source: {P} proposed to {Q}, and was turned down
rule-proposed-to-and-was-turned-3d14d26a = { $P } a demandé la main { $Q-de }, et a essuyé un refus

# Use: Explains `notable`.
# Source: {P} proposed to {Q}, who said yes {|} {P} asked for the hand of {Q}, and won it
rule-proposed-to-who-said-yes-1ed13b7a = { $P } a fait sa demande { $Q-a }, qui a dit oui
    .variant-2 = { $P } a demandé la main { $Q-de }, et l’a obtenue

# Use: Explains `notable`.
# Source: {P} jilted {Q} {|} {P} broke it off with {Q}
rule-jilted-broke-it-off-with-41a46cfb = { $P } a délaissé { $Q }
    .variant-2 = { $P } a rompu avec { $Q }

## <core/knowledge>

# Use: Explains `believes`.
# Source: {Who} knows, as everyone does, that {Actor} did it
rule-knows-as-everyone-does-that-8865237d = { $Who } sait, comme tout le monde, que c’était { $Actor }

## <core/forgetting>

# Use: Explains `remembers`.
# Source: any secret is remembered for a season
rule-any-secret-is-remembered-for-e130c6fb = tout secret reste en mémoire une saison

# Use: Explains `remembers`.
# Source: a scandal is remembered for a season for each point of its weight
rule-a-scandal-is-remembered-for-d630a2f8 = un scandale reste en mémoire une saison par degré de gravité

## <core/telling>

# Use: Explains `witnesses`.
# Source: {Speaker} was speaking to {Listener}
rule-was-speaking-to-853113f6 = { $Speaker } parlait { $Listener-a }

# Use: Explains `starts`.
# Source: {Who} was persuaded that it was {Culprit}
rule-was-persuaded-that-it-was-512410fd = { $Who } s’est laissé convaincre que c’était { $Culprit }

# Use: Explains `starts`.
# Source: {Who} heard of it from {Teller}, but is no wiser as to who did it
rule-heard-of-it-from-but-dcbea928 = { $Who } l’a appris par { $Teller }, sans savoir pour autant qui a fait le coup

# Use: Explains `starts`.
# Source: {Teller} told {Who} of it
rule-told-of-it-2c163a82 = { $Teller } en a parlé { $Who-a }

# Use: Explains `starts`.
# Source: {Who} had proof that it was {Culprit}
rule-had-proof-that-it-was-8a43c7da = { $Who } a eu la preuve que c’était { $Culprit }

# Use: Explains `reacts`.
# Source: {Teller} accused them to their face
rule-accused-them-to-their-face-4755bada = { $Teller } l’a accusé{ $who-e } en face

# Use: Said in character, for `reacts`.
# Source: How dare you.
rule-how-dare-you-acece474 = Comment osez-vous ?

# Use: Explains `reacts`.
# Source: they believe that {Culprit} has done something shameful
rule-they-believe-that-has-done-ddaaf6d6 = croit { $Culprit-que } a commis un acte honteux

# Use: Said in character, for `reacts`.
# Source: I know what you did.
rule-i-know-what-you-did-f911fdbb = Je sais ce que vous avez fait.

# Use: Explains `starts`.
# Source: {P} was found guilty
rule-was-found-guilty-1e57395b = { $P } a été reconnu{ $P-e } coupable

# Use: Explains `wants`.
# Source: {P} has something to tell {Q}
rule-has-something-to-tell-292cf164 = { $P } a quelque chose à dire { $Q-a }

## <core/affairs>

# Use: Explains `wants`.
# Source: {P} is restless, and {Q} has caught their eye
rule-is-restless-and-has-caught-19e7d5f7 = { $P } s’ennuie, et { $Q } lui a tapé dans l’œil

# Use: Explains `wants`.
# Source: {Q} is {P}'s lover
rule-is-s-lover-fcaec2e6 = { $Q } est l’amant{ $Q-e } { $P-de }

# Use: Explains `witnesses`.
# Source: {Q} was the other half of it
rule-was-the-other-half-of-13fbac45 = { $Q } était du rendez-vous

# Use: Explains `starts`.
# Source: they met in secret
rule-they-met-in-secret-d77ddd9b = ils se sont vus en secret

# Use: Explains `reacts`.
# Source: they met {P} in secret
rule-they-met-in-secret-c30b1206 = a retrouvé { $P } en secret

# Use: Said in character, for `reacts`.
# Source: Nobody must know.
rule-nobody-must-know-bfa3f324 = Personne ne doit savoir.

# Use: Explains `reacts`.
# Source: {Partner} was unfaithful
rule-was-unfaithful-93e42e8e = { $Partner } lui a été infidèle

# Use: Said in character, for `reacts`.
# Source: How could you?
rule-how-could-you-39fdec68 = Comment avez-vous pu ?

# Use: Explains `reacts`.
# Source: {Rival} has been meeting {Partner} behind their back
rule-has-been-meeting-behind-their-85ffe77f = { $Rival } voit { $Partner } dans son dos

# Use: Said in character, for `reacts`.
# Source: I know about you and {Partner}.
rule-i-know-about-you-and-5b6def20 = Je sais tout, pour { $Partner } et vous.

# Use: Explains `wants`.
# Source: {P} is jealous, and knows about {Rival}
rule-is-jealous-and-knows-about-f3c98acb = { $P } brûle de jalousie, et sait tout pour { $Rival }

# Use: Explains `notable`.
# Source: {P} began an affair with {Q} {|} {P} and {Q} became lovers in secret
rule-began-an-affair-with-and-6e271465 = { $P } a noué une liaison avec { $Q }
    .variant-2 = { $P } et { $Q } ont commencé à s’aimer en secret

## <core/romance>

# Use: Explains `wants`.
# Source: {P} can no longer live with {Q}
rule-can-no-longer-live-with-cfa81d09 = { $P } ne peut plus vivre avec { $Q }

# Use: Explains `reacts`.
# Source: {P} divorced them
rule-divorced-them-474f48e8 = { $P } a divorcé d’avec { $who-lui }

# Use: Said in character, for `reacts`.
# Source: We have nothing more to say to each other.
rule-we-have-nothing-more-to-3fb58fb8 = Nous n’avons plus rien à nous dire.

# Use: Explains `reacts`.
# Source: {P} cast off {Q}, their close family
rule-cast-off-their-close-family-26ead5a0 = { $P } a répudié { $Q }, de sa proche famille

# Use: Said in character, for `reacts`.
# Source: You shamed our family.
rule-you-shamed-our-family-8211a3c8 = Vous avez déshonoré notre famille.

# Use: Explains `notable`.
# Source: {P} divorced {Q}
rule-divorced-9b648ae1 = { $P } a divorcé { $Q-de }

## <core/dear>

# Use: Explains `dear`.
# Source: {A} and {B} are dear to each other
rule-and-are-dear-to-each-7cfa8ace = { $A } et { $B } ont beaucoup d’affection l’un pour l’autre

## <core/celebration>

# Use: Explains `starts`.
# Source: they have had good news
rule-they-have-had-good-news-2a7e4741 = a reçu une bonne nouvelle

# Use: Explains `reacts`.
# Source: {Host} feasted them after the {Occasion}
rule-feasted-them-after-the-4c9ac1d6 = { $Host } l’a convié{ $who-e } à un festin, après { $Occasion-un }

# Use: Said in character, for `reacts`.
# Source: That was a day to remember.
rule-that-was-a-day-to-823c3d6c = On s’en souviendra, de cette journée.

# Use: Explains `reacts`.
# Source: {Host} left them out of the feast
rule-left-them-out-of-the-993d5fa0 = { $Host } ne l’a pas convié{ $who-e } au festin

# Use: Said in character, for `reacts`.
# Source: I suppose my invitation was lost.
rule-i-suppose-my-invitation-was-a3a4fc0f = Mon invitation se sera perdue, j’imagine.

# Use: Explains `wants`.
# Source: {Q} has had good news
rule-has-had-good-news-fc2a689c = { $Q } a reçu une bonne nouvelle

# Use: Explains `reacts`.
# Source: {Friend} wished them joy
rule-wished-them-joy-999ae55e = { $Friend } lui a souhaité bien du bonheur

# Use: Said in character, for `reacts`.
# Source: It was good of you to come.
rule-it-was-good-of-you-f37cbfca = C’est gentil à vous d’être venu{ $toward-e }.

# Use: Explains `wants`.
# Source: it is {Festival}
rule-it-is-a3463e13 = c’est { $Festival }

# Use: Explains `reacts`.
# Source: they danced with {B} at {Festival}
rule-they-danced-with-at-27cb54f9 = a dansé avec { $B } pour { $Festival }

# Use: Said in character, for `reacts`.
# Source: Save me a dance next year.
rule-save-me-a-dance-next-51c8d5c1 = Gardez-moi une danse l’an prochain.

## <core/grief>

# Use: Explains `starts`.
# Source: {Dead} has died
rule-has-died-e8ce3c26 = { $Dead } est mort{ $Dead-e }

# Use: Explains `scales_want`.
# Source: they are in mourning for {Dead}
rule-they-are-in-mourning-for-85b034f8 = porte le deuil { $Dead-de }

# Use: Explains `stays_away`.
# Source: {P} is in mourning for {Dead}
rule-is-in-mourning-for-f3f703aa = { $P } porte le deuil { $Dead-de }

# Use: Explains `reacts`.
# Source: {Chief} gave {Dead} a decent burial
rule-gave-a-decent-burial-b2dd555f = { $Chief } a offert { $Dead-a } de dignes funérailles

# Use: Said in character, for `reacts`.
# Source: It was a good farewell.
rule-it-was-a-good-farewell-d32e8914 = Ce furent de beaux adieux.

# Use: Explains `starts`.
# Source: they have said farewell to {Dead}
rule-they-have-said-farewell-to-71e76fb2 = a fait ses adieux { $Dead-a }

# Use: Explains `wants`.
# Source: {P} misses {Dead}
rule-misses-b145c650 = { $Dead } manque { $P-a }

# Use: Explains `wants`.
# Source: {Q}, who is dear to {P}, is in mourning
rule-who-is-dear-to-is-10adc310 = { $Q }, { $P-que } chérit, est en deuil

# Use: Explains `starts`.
# Source: {Friend} sat with them
rule-sat-with-them-fb29690b = { $Friend } lui a tenu compagnie

# Use: Explains `reacts`.
# Source: {Friend} comforted them in their grief
rule-comforted-them-in-their-grief-9365e23a = { $Friend } l’a réconforté{ $who-e } dans son chagrin

# Use: Said in character, for `reacts`.
# Source: I could not have borne it alone.
rule-i-could-not-have-borne-0d908b0a = Seul{ $who-e }, je ne l’aurais pas supporté.

# Use: Explains `reacts`.
# Source: {Killer}, who killed {Dead}, thinks that it can be made good
rule-who-killed-thinks-that-it-3fd1939c = { $Killer }, qui a tué { $Dead }, croit pouvoir se racheter

# Use: Said in character, for `reacts`.
# Source: Nothing you do will bring {Dead} back.
rule-nothing-you-do-will-bring-e7d07748 = Quoi que vous fassiez, { $Dead } ne reviendra pas.

## <core/injury>

# Use: Explains `starts`.
# Source: they were hurt in a fight
rule-they-were-hurt-in-a-b90cd12f = a reçu un mauvais coup dans une bagarre

# Use: Explains `starts`.
# Source: they were beaten again before they had healed
rule-they-were-beaten-again-before-716300c6 = a reçu de nouveaux coups avant d’avoir guéri

# Use: Explains `scales_want`.
# Source: they are laid up
rule-they-are-laid-up-a10a9ae9 = doit garder le lit

# Use: Explains `stays_away`.
# Source: {P} is laid up
rule-is-laid-up-3b4d3b63 = { $P } est alité{ $P-e }

# Use: Explains `wants`.
# Source: {Q}, who is dear to {P}, is laid up
rule-who-is-dear-to-is-1f039420 = { $Q }, { $P-que } chérit, est alité{ $Q-e }

# Use: Explains `reacts`.
# Source: {Nurse} tended their wounds
rule-tended-their-wounds-7166adb8 = { $Nurse } a pansé ses blessures

# Use: Said in character, for `reacts`.
# Source: You were there when I could not stand.
rule-you-were-there-when-i-fb598a01 = Vous étiez là quand je ne tenais plus debout.

# Use: Explains `reacts`.
# Source: {Victim} died of the wounds that {Attacker} gave
rule-died-of-the-wounds-that-800ff7b1 = { $Victim } est mort{ $Victim-e } des coups portés par { $Attacker }

# Use: Said in character, for `reacts`.
# Source: {Victim} is dead because of you.
rule-is-dead-because-of-you-f39d9a67 = { $Victim-Name } est mort{ $Victim-e } par votre faute.

# Use: Explains `notable`.
# Source: {P} died of the wounds that {Attacker} gave {P:them}, aged {Age}
rule-died-of-the-wounds-that-13dd299c = { $P } est mort{ $P-e } { $Age-a } an{ $Age-s } des coups { $Attacker-que } lui avait portés

# Use: Explains `notable`.
# Source: {Nurse} nursed {Patient} back from death's door
rule-nursed-back-from-deaths-door-48f3dd02 = les soins { $Nurse-de } ont arraché { $Patient } à la mort

## <core/truce>

# Use: Explains `scales_want`.
# Source: they have ambushed {Q} twice this season
rule-they-have-ambushed-twice-this-d151e901 = a déjà tendu deux embuscades { $Q-a } cette saison

# Use: Explains `wants`.
# Source: {P} and {Q} have each drawn blood
rule-and-have-each-drawn-blood-ca654d12 = entre { $P } et { $Q }, le sang a coulé des deux côtés

# Use: Explains `takes_the_hand`.
# Source: {Q} takes the hand that {P} offers
rule-takes-the-hand-that-offers-4b68905d = { $Q } accepte la main que lui tend { $P }

# Use: Explains `starts`.
# Source: they swore to keep the peace
rule-they-swore-to-keep-the-2a213ec4 = ils ont juré de garder la paix

# Use: Explains `reacts`.
# Source: they made peace with {B}
rule-they-made-peace-with-785a3b5f = a fait la paix avec { $B }

# Use: Said in character, for `reacts`.
# Source: Let that be an end of it.
rule-let-that-be-an-end-4c8dab1c = Restons-en là.

# Use: Explains `reacts`.
# Source: {Q} would not make peace
rule-would-not-make-peace-8d99a813 = { $Q } a refusé de faire la paix

# Use: Said in character, for `reacts`.
# Source: I offered you my hand.
rule-i-offered-you-my-hand-e49687cc = Je vous avais tendu la main.

# Use: Explains `scales_want`.
# Source: they have sworn a truce with {Q}
rule-they-have-sworn-a-truce-98c9efdd = a juré une trêve avec { $Q }

# Use: Explains `reacts`.
# Source: {Actor} broke the truce with {Victim}
rule-broke-the-truce-with-e4e151eb = { $Actor } a rompu la trêve avec { $Victim }

# Use: Said in character, for `reacts`.
# Source: Your word is worth nothing.
rule-your-word-is-worth-nothing-baafba60 = Votre parole ne vaut rien.

# Use: Explains `notable`.
# Source: {P} made peace with {Q} {|} {P} and {Q} swore to keep the peace
rule-made-peace-with-and-swore-0ca2a073 = { $P } a fait la paix avec { $Q }
    .variant-2 = { $P } et { $Q } ont juré de garder la paix

# Use: Explains `notable`.
# Source: {Actor} broke the truce, and {Deed} {Victim}
rule-broke-the-truce-and-6bfb2736 = { $Actor } a rompu la trêve et { $Deed } { $Victim }

## <core/quest_kinds>

# Use: Explains `would_ask`.
# Source: {Asker} says that {Culprit} {Did} {Whom}, and wants it paid back
rule-says-that-and-wants-it-cb97016c =
    { $Asker } dit { $Culprit-que } { $Whom-pronom ->
        [oui] { $Did-objet }{ $Did-accord ->
                [oui] { $Asker-e }
               *[non] {""}
            }
       *[non] { $Did } { $Whom }
    }, et réclame vengeance

# Use: Said in character, for `would_ask`.
# Source: {Culprit} has it coming.
rule-has-it-coming-9b9ab7aa = { $Culprit-Name } ne l’aura pas volé.

# Use: Explains `completes`.
# Source: Beat up {Culprit}
rule-beat-up-f6d64209 = Rosser { $Culprit }

# Use: Explains `would_ask`.
# Source: {Asker} {Did} {Enemy}, and wants to make peace
rule-and-wants-to-make-peace-2180da68 = { $Asker } { $Did } { $Enemy }, et veut faire la paix

# Use: Said in character, for `would_ask`.
# Source: I went too far. {Enemy} might listen to you.
rule-i-went-too-far-might-44036b92 = J’ai passé les bornes. Vous, { $Enemy } vous écoutera peut-être.

# Use: Explains `completes`.
# Source: Win {Enemy}'s ear, and vouch for {Asker}
rule-win-s-ear-and-vouch-f1312d6a = Gagner l’oreille { $Enemy-de }, et plaider pour { $Asker }

# Use: Explains `would_ask`.
# Source: {Asker} is short of money, and needs {Sum}
rule-is-short-of-money-and-6a5ce799 = { $Asker } est à court d’argent, et a besoin { $Sum-de } pièce{ $Sum-s }

# Use: Said in character, for `would_ask`.
# Source: I hate to ask, but the purse is empty.
rule-i-hate-to-ask-but-c9d5e346 = Il m’en coûte de demander, mais ma bourse est vide.

# Use: Explains `completes`.
# Source: Give {Asker} {Sum}
rule-give-2449f16c = Donner { $Sum } pièce{ $Sum-s } { $Asker-a }

# Use: Explains `would_ask`.
# Source: {Asker} wants to know who {Did} {Whom}
rule-wants-to-know-who-9717d403 =
    { $Asker } veut savoir qui { $Whom-pronom ->
        [oui] { $Did-objet }{ $Did-accord ->
                [oui] { $Asker-e }
               *[non] {""}
            }
       *[non] { $Did } { $Whom }
    }

# Use: Said in character, for `would_ask`.
# Source: Somebody must have seen something.
rule-somebody-must-have-seen-something-ee111cad = Quelqu’un a forcément vu quelque chose.

# Use: Explains `starts`.
# Source: {Asker} told them what had happened
rule-told-them-what-had-happened-becfca4b = { $Asker } lui a raconté ce qui s’était passé

# Use: Explains `completes`.
# Source: Tell {Asker} who did it
rule-tell-who-did-it-07677769 = Dire { $Asker-a } qui a fait le coup

# Use: Explains `starts`.
# Source: they asked {Me} to find out, and were told {Suspect}
rule-they-asked-to-find-out-db497407 = a chargé { $Me } d’enquêter, et a obtenu le nom { $Suspect-de }

## <core/quests>

# Use: Explains `approaches`.
# Source: {Asker} knows of {Me}
rule-knows-of-9b223314 = { $Asker } a entendu parler { $Me-de }

# Use: Explains `approaches`.
# Source: {Me} hears of {Asker} in the street today
rule-hears-of-in-the-street-bd200ef2 = { $Me } entend parler { $Asker-de } dans la rue aujourd’hui

# Use: Explains `starts`.
# Source: {Me} has promised to help {Asker}
rule-has-promised-to-help-9badca0e = { $Me } a promis d’aider { $Asker }

# Use: Explains `starts`.
# Source: {Me} did what {Asker} asked
rule-did-what-asked-df3a840f = { $Me } a fait ce { $Asker-que } demandait

# Use: Explains `reacts`.
# Source: {Me} did what they asked
rule-did-what-they-asked-aba2142b = { $Me } a accédé à sa demande

# Use: Said in character, for `reacts`.
# Source: You kept your word.
rule-you-kept-your-word-89cbf40f = Vous avez tenu parole.

# Use: Explains `starts`.
# Source: it is void: {Words}
rule-it-is-void-275bacaa = la quête est caduque : { $Words }

## <village/life>

# Use: Explains `scales_want`.
# Source: they are too old for that
rule-they-are-too-old-for-a9b05f20 = a passé l’âge

## <core/places>

# Use: Explains `home`.
# Source: {P} lives at {Head}'s
rule-lives-at-s-7bec9eef = { $P } habite chez { $Head }

# Use: Explains `home`.
# Source: {Child} lives with {Guardian}
rule-lives-with-a4eed7bf = { $Child } vit avec { $Guardian }

# Use: Explains `workplace`.
# Source: {P} works at {Place}'s
rule-works-at-s-e75e30ee = { $P } travaille chez { $Place }

# Use: Explains `at`.
# Source: the game has put {P} at {Place}
rule-the-game-has-put-at-0b1bbaba = le jeu a placé { $P } en ce lieu : { $Place }

# Use: Explains `at`.
# Source: {P} is at work today
rule-is-at-work-today-e6d232fd = { $P } est au travail aujourd’hui

# Use: Explains `at`.
# Source: {P} is at home today
rule-is-at-home-today-82901763 = { $P } est à la maison aujourd’hui

## <core/witnesses>

# Use: Explains `witnesses`.
# Source: {Witness} had {Actor} in sight
rule-had-in-sight-a6c032df = { $Witness } avait { $Actor } sous les yeux

# Use: Explains `witnesses`.
# Source: {Witness} was there
rule-was-there-a039f5a2 = { $Witness } était là

## <core/lying>

# Use: Explains `under_suspicion`.
# Source: {P} has been accused to their face
rule-has-been-accused-to-their-a1d760ab = { $P } a été accusé{ $P-e } en face

# Use: Explains `wants`.
# Source: {P} would like {Q} to blame {Innocent}
rule-would-like-to-blame-c513cd68 = { $P } voudrait { $Q-que } accuse { $Innocent }

# Use: Explains `starts`.
# Source: {Liar} blamed {Innocent}, and did not believe it
rule-blamed-and-did-not-believe-39a6cdb8 = { $Liar } a accusé { $Innocent } sans y croire

# Use: Explains `triggers`.
# Source: {Listener} knows now that {Liar} lied
rule-knows-now-that-lied-cb565315 = { $Listener } sait à présent { $Liar-que } a menti

# Use: Explains `witnesses`.
# Source: {Innocent} was called to hear it
rule-was-called-to-hear-it-2d3dd1ac = on a fait venir { $Innocent } pour l’entendre

# Use: Explains `ends`.
# Source: {Liar} was found out
rule-was-found-out-f07ddfb6 = { $Liar } a été démasqué{ $Liar-e }

# Use: Explains `starts`.
# Source: {Liar} lied to them about {Innocent}
rule-lied-to-them-about-ea5d825e = { $Liar } lui a menti au sujet { $Innocent-de }

# Use: Said in character, for `starts`.
# Source: You lied to my face.
rule-you-lied-to-my-face-8c5b01ff = Vous m’avez menti effrontément.

# Use: Explains `starts`.
# Source: {Liar} blamed them for what they did not do
rule-blamed-them-for-what-they-89f8eea1 = { $Liar } lui a fait porter le chapeau

# Use: Said in character, for `starts`.
# Source: You would have let me take the blame.
rule-you-would-have-let-me-ea819508 = Vous m’auriez laissé payer à votre place.

# Use: Explains `notable`.
# Source: {Liar} told {Listener} that {Innocent} was to blame
rule-told-that-was-to-blame-05b9d95c = { $Liar } a dit { $Listener-a } { $Innocent-que } était coupable

# Use: Explains `notable`.
# Source: {Listener} caught {Liar} in a lie {|} {Listener} found out that {Liar} had lied
rule-caught-in-a-lie-found-13956a87 = { $Listener } a pris { $Liar } en flagrant délit de mensonge
    .variant-2 = { $Listener } a découvert { $Liar-que } avait menti

## <core/confessing>

# Use: Explains `reacts`.
# Source: {Culprit} owned up
rule-owned-up-5ed57a71 = { $Culprit } a avoué

# Use: Said in character, for `reacts`.
# Source: At least I heard it from you.
rule-at-least-i-heard-it-57325cc8 = Au moins, je l’apprends de votre bouche.

# Use: Explains `wants`.
# Source: {P} has a wrong to {Q} on their conscience
rule-has-a-wrong-to-on-5b9ba939 = { $P } a sur la conscience un tort fait { $Q-a }

# Use: Explains `notable`.
# Source: {Speaker} made a confession to {Listener} {|} {Speaker} owned up to {Listener}
rule-made-a-confession-to-owned-233186bb = { $Speaker } a fait des aveux { $Listener-a }
    .variant-2 = { $Speaker } a tout avoué { $Listener-a }

## <core/blackmail>

# Use: Explains `wants`.
# Source: {P} knows something that {Mark} would pay to keep quiet
rule-knows-something-that-would-pay-9cd476fe = { $P } sait une chose { $Mark-que } paierait pour garder secrète

# Use: Explains `starts`.
# Source: {Mark} paid {Blackmailer} to say nothing
rule-paid-to-say-nothing-551bd344 = { $Mark } a acheté le silence { $Blackmailer-de }

# Use: Explains `ends`.
# Source: {Mark} paid
rule-paid-9df62e17 = { $Mark } a payé

# Use: Explains `starts`.
# Source: {Mark} has not paid {Blackmailer}
rule-has-not-paid-2fff5da9 = { $Mark } n’a pas payé { $Blackmailer }

# Use: Explains `triggers`.
# Source: {Mark} would not pay, so {Blackmailer} carries out the threat
rule-would-not-pay-so-carries-3a4ce338 = { $Mark } a refusé de payer, et { $Blackmailer } met donc sa menace à exécution

# Use: Explains `reacts`.
# Source: {Blackmailer} blackmailed them
rule-blackmailed-them-4a9b2245 = { $Blackmailer } l’a fait chanter

# Use: Said in character, for `reacts`.
# Source: You will get nothing more from me.
rule-you-will-get-nothing-more-2b4de179 = Vous n’aurez plus rien de moi.

# Use: Explains `notable`.
# Source: {Blackmailer} blackmailed {Mark} {|} {Blackmailer} demanded hush money from {Mark}
rule-blackmailed-demanded-hush-money-from-bebc743b = { $Blackmailer } a fait chanter { $Mark }
    .variant-2 = { $Blackmailer } a exigé { $Mark-de } le prix de son silence

## <core/investigating>

# Use: Explains `starts`.
# Source: {Kin} can tell that {Dead} did not die naturally
rule-can-tell-that-did-not-01a90407 = { $Kin } voit bien { $Dead-que } n’est pas mort{ $Dead-e } de mort naturelle

# Use: Explains `investigates`.
# Source: {P} wants to know who was behind it
rule-wants-to-know-who-was-64ed4bc0 = { $P } veut savoir qui est derrière tout cela

# Use: Explains `wants`.
# Source: {P} has questions for {Q}
rule-has-questions-for-682e50ad = { $P } a des questions à poser { $Q-a }

# Use: Explains `starts`.
# Source: {Suspect} had an alibi
rule-had-an-alibi-eefc4fd4 = { $Suspect } avait un alibi

# Use: Explains `starts`.
# Source: {Asker} has questioned {Asked}
rule-has-questioned-000d059b = { $Asker } a interrogé { $Asked }

# Use: Explains `starts`.
# Source: {Asked} learnt of it from {Asker}'s questions
rule-learnt-of-it-from-s-292a812a = { $Asked } l’a appris par les questions { $Asker-de }

# Use: Explains `starts`.
# Source: asking about, {Asker} heard that {Seen} was near the place
rule-asking-about-heard-that-was-f9ec6e15 = en se renseignant, { $Asker } a appris { $Seen-que } était dans les parages

# Use: Explains `under_suspicion`.
# Source: {P} has been questioned
rule-has-been-questioned-f9d08ed0 = { $P } a été interrogé{ $P-e }

## <core/burglary>

# Use: Explains `starts`.
# Source: {Victim} found money missing
rule-found-money-missing-527e7ebc = { $Victim } a découvert qu’il manquait de l’argent

# Use: Explains `reacts`.
# Source: {Burglar} broke into their home
rule-broke-into-their-home-600d8de9 = { $Burglar } a cambriolé sa maison

# Use: Said in character, for `reacts`.
# Source: You were in my house.
rule-you-were-in-my-house-1d36bff5 = Vous êtes entré{ $toward-e } chez moi.

# Use: Explains `reacts`.
# Source: they heard that {Burglar} broke into the home of {Victim}, their close family
rule-they-heard-that-broke-into-221d65d3 = a appris { $Burglar-que } a cambriolé la maison { $Victim-de }, de sa proche famille

# Use: Said in character, for `reacts`.
# Source: You robbed my family.
rule-you-robbed-my-family-b86abc9d = Vous avez volé les miens.

# Use: Explains `wants`.
# Source: {P} has an eye on {Q}'s house
rule-has-an-eye-on-s-860c7396 = { $P } a des vues sur la maison { $Q-de }

# Use: Explains `notable`.
# Source: {Burglar} broke into the home of {Victim} {|} {Burglar} burgled the house of {Victim}
rule-broke-into-the-home-of-1d83d283 = { $Burglar } s’est introduit{ $Burglar-e } chez { $Victim }
    .variant-2 = { $Burglar } a cambriolé la maison { $Victim-de }

## <village/secrets>

# Use: Explains `scales_want`.
# Source: in a village, doors are few and neighbours are near
rule-in-a-village-doors-are-6e75d51c = au village, les portes sont rares et les voisins tout proches

## <core/bribes>

# Use: Explains `looks_away`.
# Source: {Officer} has been paid to leave {P} alone
rule-has-been-paid-to-leave-dd66940a = { $Officer } a été payé{ $Officer-e } pour laisser { $P } tranquille

# Use: Explains `can`.
# Source: {Officer} has a warrant for {P}, and a price
rule-has-a-warrant-for-and-aa0ca144 = { $Officer } a un mandat contre { $P }, mais peut se laisser acheter

# Use: Explains `wants`.
# Source: {P} would rather pay {Officer} than stand trial
rule-would-rather-pay-than-stand-eeedf20c = { $P } aime mieux payer { $Officer } que passer en jugement

# Use: Explains `adds`.
# Source: {Briber} paid them
rule-paid-them-29579f40 = { $Briber } lui a graissé la patte

## <core/trials>

# Use: Explains `starts`.
# Source: they are held for trial
rule-they-are-held-for-trial-fbd012f2 = attend son procès sous les verrous

# Use: Explains `reacts`.
# Source: {Officer} arrested them
rule-arrested-them-ad06f0d4 = { $Officer } l’a arrêté{ $who-e }

# Use: Said in character, for `reacts`.
# Source: You have the wrong person.
rule-you-have-the-wrong-person-8ac684a4 = Vous faites erreur sur la personne.

# Use: Explains `swears`.
# Source: {W} would swear that {P} did it
rule-would-swear-that-did-it-4fc837fe = { $W } jurerait que c’était { $P }

# Use: Explains `starts`.
# Source: they were convicted of {Action}
rule-they-were-convicted-of-4a17fc2d = purge une peine pour { $Action }

# Use: Explains `starts`.
# Source: the court found {P} guilty
rule-the-court-found-guilty-59c373ee = le tribunal a déclaré { $P } coupable

# Use: Explains `scales_want`.
# Source: {P} is in jail
rule-is-in-jail-b4dbe906 = { $P } est en prison

# Use: Explains `prevents`.
# Source: {Other} was convicted of it this morning
rule-was-convicted-of-it-this-52d7ff24 = { $Other } a été condamné{ $Other-e } pour cela ce matin

# Use: Explains `notable`.
# Source: {P} stood trial, and was found guilty
rule-stood-trial-and-was-found-0640c0e4 = { $P } est passé{ $P-e } en jugement, et a été reconnu{ $P-e } coupable

# Use: Explains `notable`.
# Source: {P} was found guilty of {Crime} {|} {P} was convicted of {Crime}
rule-was-found-guilty-of-was-a26e107e = { $P } a été reconnu{ $P-e } coupable { $Crime-de }
    .variant-2 = { $P } a été condamné{ $P-e } pour { $Crime }

# Use: Explains `notable`.
# Source: {P} was wrongly convicted of {Crime}
rule-was-wrongly-convicted-of-67c240be = { $P } a été condamné{ $P-e } à tort pour { $Crime }

# Use: Explains `notable`.
# Source: {P} stood trial, and walked free
rule-stood-trial-and-walked-free-9c2db44b = { $P } est passé{ $P-e } en jugement, et en est sorti{ $P-e } libre

# Use: Explains `notable`.
# Source: {P} was acquitted of {Crime}
rule-was-acquitted-of-5261fbab = { $P } a été acquitté{ $P-e } du chef { $Crime-de }

## <core/law>

# Use: Explains `would_accuse`.
# Source: {P} would see {Culprit} answer for a crime
rule-would-see-answer-for-a-67bda4f5 = { $P } voudrait voir { $Culprit } répondre d’un crime

# Use: Explains `wants`.
# Source: {P} believes that {Culprit} broke the law
rule-believes-that-broke-the-law-6c343b3b = { $P } croit { $Culprit-que } a enfreint la loi

# Use: Explains `wants`.
# Source: {P} would like the law to find out who did it
rule-would-like-the-law-to-99808bf8 = { $P } voudrait que la justice trouve le coupable

# Use: Explains `wants`.
# Source: {P} is an officer, and believes that {Culprit} broke the law
rule-is-an-officer-and-believes-d55be3ac = { $P } représente la loi, et croit { $Culprit-que } l’a enfreinte

# Use: Explains `starts`.
# Source: they were reported to {Officer}
rule-they-were-reported-to-5993ccd5 = fait l’objet d’une plainte auprès { $Officer-de }

# Use: Explains `starts`.
# Source: it was reported to them
rule-it-was-reported-to-them-5ceae1b3 = en a reçu le signalement

# Use: Explains `reacts`.
# Source: {Informer} went to the law about them
rule-went-to-the-law-about-e41d4d43 = { $Informer } l’a dénoncé{ $who-e } à la justice

# Use: Said in character, for `reacts`.
# Source: I know who talked.
rule-i-know-who-talked-22c4c2b6 = Je sais qui a parlé.

## <village/watch>

# Use: Explains `wants`.
# Source: {P} is greedy, and {Q} looks easy to frighten
rule-is-greedy-and-looks-easy-2ef29669 = { $P } est cupide, et { $Q } semble facile à effrayer

# Use: Explains `scales_want`.
# Source: they keep the watch
rule-they-keep-the-watch-a1f1ff98 = fait partie du guet

## <core/standing>

# Use: Explains `buff`.
# Source: they both belong to {F}
rule-they-both-belong-to-84504d43 = tous deux font partie { $F-de }

# Use: Said in character, for `buff`.
# Source: You are one of us.
rule-you-are-one-of-us-31e6bfc6 = Vous êtes des nôtres.

# Use: Explains `buff`.
# Source: they belong to {F}, and {Toward} to its rival {G}
rule-they-belong-to-and-to-3fd83327 = fait partie { $F-de }, et { $Toward } du camp rival, { $G }

# Use: Said in character, for `buff`.
# Source: We know who you run with.
rule-we-know-who-you-run-eca08c8a = Nous savons qui vous fréquentez.

# Use: Explains `reacts`.
# Source: they heard that {Actor} {Deed} {Victim}, who is also of {F}
rule-they-heard-that-who-is-2fba0590 = a appris { $Actor-que } { $Deed } { $Victim }, qui fait aussi partie { $F-de }

# Use: Said in character, for `reacts`.
# Source: Touch one of us, and you touch us all.
rule-touch-one-of-us-and-33377298 = Qui touche à l’un de nous nous touche tous.

# Use: Explains `adds`.
# Source: of what they did to {Target}
rule-of-what-they-did-to-e32440b6 = pour sa conduite envers { $Target }

# Use: Explains `adds`.
# Source: {F} holds them to blame
rule-holds-them-to-blame-69b9723f = { $F } lui en impute la faute

# Use: Explains `adds`.
# Source: {F} no longer holds them to blame
rule-no-longer-holds-them-to-27fa0f26 = { $F } ne lui en impute plus la faute

## <core/factions>

# Use: Explains `could_join`.
# Source: {F} would take {P}
rule-would-take-ad1b8dc5 = { $F } accepterait { $P }

# Use: Explains `wants`.
# Source: {F} has room for {Q}, who would listen to {P}
rule-has-room-for-who-would-b7db9a67 = { $F } a une place pour { $Q }, qui écouterait { $P }

# Use: Explains `wants`.
# Source: {F} has room for {P}
rule-has-room-for-9eb38f7d = { $F } a une place pour { $P }

# Use: Explains `wants`.
# Source: {F} is down to half its strength
rule-is-down-to-half-its-5777ade1 = { $F } a perdu la moitié de ses membres

# Use: Explains `starts`.
# Source: they joined {F}
rule-they-joined-7f1b045b = a rejoint { $F }

# Use: Explains `wants`.
# Source: {P} can no longer stomach {Leader}
rule-can-no-longer-stomach-1f0a1266 = { $P } ne supporte plus { $Leader }

# Use: Explains `wants`.
# Source: {Q} is in disgrace with {F}
rule-is-in-disgrace-with-6c1febe2 = { $Q } est en disgrâce auprès { $F-de }

# Use: Explains `adds`.
# Source: they parted with {F}
rule-they-parted-with-df2fd930 = a quitté { $F }

# Use: Explains `reacts`.
# Source: {Leader} threw them out of {F}
rule-threw-them-out-of-c2ab818f = { $Leader } l’a chassé{ $who-e } { $F-de }

# Use: Said in character, for `reacts`.
# Source: After all that I did for you.
rule-after-all-that-i-did-0e2846b5 = Après tout ce que j’ai fait pour vous.

# Use: Explains `wants`.
# Source: {Q} has served {F} well
rule-has-served-well-87d54874 = { $Q } a bien servi { $F }

# Use: Explains `starts`.
# Source: {Leader} promoted them
rule-promoted-them-afd7cf58 = { $Leader } lui a donné de l’avancement

# Use: Explains `next_to_lead`.
# Source: {Heir} is next in line to lead {F}
rule-is-next-in-line-to-6d5d74e4 = { $Heir } est appelé{ $Heir-e } à prendre la tête { $F-de }

# Use: Explains `starts`.
# Source: they succeeded to the lead of {F}
rule-they-succeeded-to-the-lead-db56e9ec = a pris la tête { $F-de }

# Use: Explains `notable`.
# Source: {P} became head of {Name} {|} {P} took over as head of {Name}
rule-became-head-of-took-over-92a8ee1a = { $P } a pris la tête { $Name-de }
    .variant-2 = { $P } a repris les rênes { $Name-de }

# Use: Explains `notable`.
# Source: {Leader} threw {P} out of {Name} {|} {Leader} expelled {P} from {Name}
rule-threw-out-of-expelled-from-a9a4b1b8 = { $Leader } a chassé { $P } { $Name-de }
    .variant-2 = { $Leader } a exclu { $P } { $Name-de }

# Use: Explains `notable`.
# Source: {P} broke with {Name}
rule-broke-with-79159caa = { $P } a rompu avec { $Name }

## <village/fellowships>

# Use: Explains `wants`.
# Source: {P} no longer works metal
rule-no-longer-works-metal-cf29dc48 = { $P } ne travaille plus le métal

# Use: Explains `adds`.
# Source: they did the work of the {F}
rule-they-did-the-work-of-ab3f89a0 = a œuvré pour { $F }

# Use: Explains `adds`.
# Source: they were convicted, which shames the {F}
rule-they-were-convicted-which-shames-f64d0155 = sa condamnation fait honte { $F-a }

# Use: Explains `adds`.
# Source: the {F} denounced them
rule-the-denounced-them-31b70e85 = { $F } lui a infligé un blâme

# Use: Explains `reacts`.
# Source: {Leader} denounced them before the {F}
rule-denounced-them-before-the-2ff32dd5 = { $Leader } l’a dénoncé{ $who-e } devant { $F }

# Use: Said in character, for `reacts`.
# Source: Who made you my judge?
rule-who-made-you-my-judge-33aa3a84 = De quel droit me jugez-vous ?

## <core/chronicle>

# Use: Explains `notable`.
# Source: {Child} was born
rule-was-born-11fc2d94 = { $Child } est né{ $Child-e }

# Use: Explains `notable`.
# Source: {Child} was born to {One} and {Other}
rule-was-born-to-and-5f0d5102 = { $Child } est né{ $Child-e } { $One-de } et { $Other-de }

# Use: Explains `notable`.
# Source: {Newcomer} came to town {|} {Newcomer} arrived in town
rule-came-to-town-arrived-in-d02cec0c = { $Newcomer } est venu{ $Newcomer-e } s’installer ici
    .variant-2 = { $Newcomer } est arrivé{ $Newcomer-e } au pays

# Use: Explains `notable`.
# Source: {One:given} married {Other} {|} {One:given} and {Other} were married
rule-married-and-were-married-f56c21ab = { $One-given } a épousé { $Other }
    .variant-2 = { $One-given } et { $Other } ont célébré leurs noces

# Use: Explains `notable`.
# Source: {P} died
rule-died-68f7c04f = { $P } est mort{ $P-e }

# Use: Explains `notable`.
# Source: {P} died of natural causes, aged {Age}
rule-died-of-natural-causes-aged-d733885c = { $P } est mort{ $P-e } de sa belle mort, { $Age-a } an{ $Age-s }

# Use: Explains `notable`.
# Source: {P} fell ill and died, aged {Age}
rule-fell-ill-and-died-aged-5cdd015a = { $P } est mort{ $P-e } de maladie, { $Age-a } an{ $Age-s }

# Use: Explains `notable`.
# Source: {P} died before {P:their} time, aged {Age}
rule-died-before-time-aged-1734e8fd = { $P } est mort{ $P-e } avant son heure, { $Age-a } an{ $Age-s }

# Use: Explains `notable`.
# Source: {P} died at the hands of {Killer}, aged {Age}
rule-died-at-the-hands-of-7dc35c0a = { $P } est mort{ $P-e } de la main { $Killer-de }, { $Age-a } an{ $Age-s }

# Use: Explains `notable`.
# Source: {Actor} hurt {Victim}
rule-hurt-7b62591e = { $Actor } a fait du mal { $Victim-a }

# Use: Explains `notable`.
# Source: {Actor} attacked {Victim} {|} {Actor} set upon {Victim}
rule-attacked-set-upon-8999878c = { $Actor } a agressé { $Victim }
    .variant-2 = { $Actor } s’est jeté{ $Actor-e } sur { $Victim }

# Use: Explains `notable`.
# Source: {Actor} extorted money from {Victim}
rule-extorted-money-from-2f2ba0cb = { $Actor } a extorqué de l’argent { $Victim-a }

# Use: Explains `notable`.
# Source: {Actor} ambushed {Victim} {|} {Actor} lay in wait for {Victim}
rule-ambushed-lay-in-wait-for-1061d350 = { $Actor } a tendu une embuscade { $Victim-a }
    .variant-2 = { $Actor } a attiré { $Victim } dans un guet-apens

# Use: Explains `notable`.
# Source: {Actor} stole from {Victim}
rule-stole-from-7f27f5b2 = { $Actor } a volé { $Victim }

# Use: Explains `notable`.
# Source: {Actor} killed {Victim}
rule-killed-d2cdfbc2 = { $Actor } a tué { $Victim }

## <core/stories>

# Use: Explains `avenges`.
# Source: entry {Answer} was revenge for entry {Wrong}
rule-entry-was-revenge-for-entry-79ccc0a1 = l’entrée { $Answer } vengeait l’entrée { $Wrong }

# Use: Explains `payback`.
# Source: {Wrongdoer} {Did} {Avenger}, who paid {Wrongdoer:them} back
rule-who-paid-back-06c14ab6 = { $Wrongdoer } { $Did } { $Avenger }, qui le lui a fait payer

# Use: Explains `payback`.
# Source: {Wrongdoer} {Did} {Victim}, and {Avenger} paid {Wrongdoer:them} back for the family
rule-and-paid-back-for-the-7c3cf4d5 = { $Wrongdoer } { $Did } { $Victim }, et { $Avenger } le lui a fait payer au nom de la famille

# Use: Explains `vendetta`.
# Source: The feud that began when {Parent} {Did} {Victim} passed to a new generation, as {Parent:their} child {Child} struck back at {Enemy}
rule-the-feud-that-began-when-6faf30de =
    La querelle née le jour où { $Parent } { $Did } { $Victim } est passée à la génération suivante, quand { $Child-gender ->
        [male] son fils
        [female] sa fille
       *[other] son enfant
    } { $Child } a riposté contre { $Enemy }

# Use: Explains `fatal_blow`.
# Source: entry {Blow} was the death of {Victim}
rule-entry-was-the-death-of-70af9b3c = l’entrée { $Blow } a causé la mort { $Victim-de }

# Use: Explains `deadly_revenge`.
# Source: {Wrongdoer} {Did} {Victim}, and paid for it with {Wrongdoer:their} life
rule-and-paid-for-it-with-94279309 = { $Wrongdoer } { $Did } { $Victim }, et l’a payé de sa vie

# Use: Explains `reconciled`.
# Source: {One} and {Other} had each drawn blood, and yet they made peace {|} After blows on both sides, {One} and {Other} were reconciled
rule-and-had-each-drawn-blood-3e4f94d3 = Le sang avait coulé des deux côtés, et pourtant { $One } et { $Other } ont fait la paix
    .variant-2 = Après des coups de part et d’autre, { $One } s’est réconcilié{ $One-e } avec { $Other }

# Use: Explains `married_the_enemy`.
# Source: {One} married {Other} despite the bad blood between their families, for {Wrongdoer} had once {Did} {Victim}
rule-married-despite-the-bad-blood-91f33369 = { $One } a épousé { $Other } malgré la haine entre leurs familles, née le jour où { $Wrongdoer } { $Did } { $Victim }

# Use: Explains `love_triangle`.
# Source: {Spouse} found out about {Partner} and {Lover}, and it ended in divorce
rule-found-out-about-and-and-7b5f01b7 = { $Spouse } a découvert la liaison { $Partner-de } et { $Lover-de }, et cela a fini par un divorce

# Use: Explains `love_triangle`.
# Source: {Spouse} found out about {Partner} and {Lover}, and it came to blows
rule-found-out-about-and-and-27cdeb8e = { $Spouse } a découvert la liaison { $Partner-de } et { $Lover-de }, et l’on en est venu aux mains

# Use: Explains `love_triangle`.
# Source: {Suitor} loved {Beloved}, who married {Rival} instead
rule-loved-who-married-instead-d84af280 = { $Suitor } aimait { $Beloved }, qui a préféré épouser { $Rival }

# Use: Explains `betrayed_friend`.
# Source: {Traitor} turned on {Friend}, who had been {Traitor:their} friend
rule-turned-on-who-had-been-be64fc68 = { $Traitor } s’est retourné{ $Traitor-e } contre { $Friend }, qui avait été son ami{ $Friend-e }

# Use: Explains `betrayed_friend`.
# Source: {Traitor} betrayed {Traitor:their} friend {Friend}, by an affair with {Partner}
rule-betrayed-friend-by-an-affair-e038c68a = { $Traitor } a trahi son ami{ $Friend-e } { $Friend } en nouant une liaison avec { $Partner }

# Use: Explains `betrayed_friend`.
# Source: {Traitor} blamed {Traitor:their} friend {Friend} for what {Traitor:they} had done
rule-blamed-friend-for-what-had-243350fb = { $Traitor } a rejeté sa propre faute sur son ami{ $Friend-e } { $Friend }

# Use: Explains `betrayed_friend`.
# Source: {Friend} lent money to {Friend:their} friend {Traitor}, and never saw it again
rule-lent-money-to-friend-and-7a7b8511 = { $Friend } a prêté de l’argent à son ami{ $Traitor-e } { $Traitor }, et n’en a jamais revu la couleur

# Use: Explains `together_in_death`.
# Source: {Widowed} did not long outlive {Spouse}
rule-did-not-long-outlive-dfc22921 = { $Widowed } n’a pas survécu longtemps { $Spouse-a }

# Use: Explains `innocent_condemned`.
# Source: {Culprit} wronged {Victim}, blamed {Innocent}, and saw {Innocent:them} condemned for it
rule-wronged-blamed-and-saw-condemned-6239a3d2 = { $Culprit } a fait du tort { $Victim-a }, a accusé { $Innocent }, et l’a laissé condamner à sa place

# Use: Explains `innocent_condemned`.
# Source: {Innocent} was condemned for what {Culprit} did to {Victim}
rule-was-condemned-for-what-did-5ae43291 = { $Innocent } a été condamné{ $Innocent-e } pour ce { $Culprit-que } avait fait { $Victim-a }

# Use: Explains `murder_will_out`.
# Source: {Killer} murdered {Victim} in secret, but the truth came out in court
rule-murdered-in-secret-but-the-e9a1f18b = { $Killer } a assassiné { $Victim } en secret, mais la vérité a éclaté au procès

# Use: Explains `lie_unmasked`.
# Source: {Liar} tried to put the blame on {Innocent}, until {Listener} saw through the lie
rule-tried-to-put-the-blame-bf9d19eb = { $Liar } a voulu faire accuser { $Innocent }, jusqu’à ce { $Listener-que } perce le mensonge à jour

# Use: Explains `guilty_conscience`.
# Source: {Culprit} could not bear to see another condemned for the wrong done to {Victim}, and confessed
rule-could-not-bear-to-see-95769bc6 = { $Culprit } n’a pas supporté de voir quelqu’un d’autre condamné pour le tort fait { $Victim-a }, et a avoué

# Use: Explains `guilty_conscience`.
# Source: {Culprit} could not live with the wrong done to {Victim}, and confessed
rule-could-not-live-with-the-d657eeac = { $Culprit } ne pouvait plus vivre avec le tort fait { $Victim-a }, et a avoué

# Use: Explains `notable`.
# Source: {P}, who had grown rich, made a gift to {Q}
rule-who-had-grown-rich-made-7a4385a7 = { $P }, qui avait fait fortune, a offert un présent { $Q-a }

# Use: Explains `rags_to_riches`.
# Source: {P} once had to borrow from {Lender} to get by, and lived to be rich and open-handed
rule-once-had-to-borrow-from-a4189091 = { $P } avait jadis dû emprunter { $Lender-a } pour vivre, et a fini riche et la main ouverte

# Use: Explains `fall_from_grace`.
# Source: {Old} was head of {Name} until the law caught up with {Old:them}, and {New} took {Old:their} place
rule-was-head-of-until-the-1cbf165d = { $Old } était à la tête { $Name-de } quand la justice l’a rattrapé{ $Old-e }, et { $New } a pris sa place

# Use: Explains `fall_from_grace`.
# Source: {P} rose to be head of {Name}, and ended by being thrown out of it
rule-rose-to-be-head-of-13c97922 = { $P } s’est hissé{ $P-e } à la tête { $Name-de }, et a fini par en être chassé{ $P-e }

## <village/history>

# Use: Explains `notable`.
# Source: {Leader} denounced {P} before {Name}
rule-denounced-before-93a5eb82 = { $Leader } a dénoncé { $P } devant { $Name }

## The sentences of primitives, which tooltips use

# Use: Explains `person`.
# Source: {P} is alive
rule-is-alive-0d8db35f = { $P } est en vie

# Use: Explains `player`.
# Source: {P} is the player
rule-is-the-player-ff7900a6 = { $P } est le personnage du joueur

# Use: Explains `died`.
# Source: {P} died on day {Day}
rule-died-on-day-42c7e4c8 = { $P } est mort{ $P-e } le jour { $Day }

# Use: Explains `left_town`.
# Source: {P} left town on day {Day}
rule-left-town-on-day-10df7bab = { $P } a quitté le pays le jour { $Day }

# Use: Explains `out_of_focus`.
# Source: {P} is out of focus
rule-is-out-of-focus-08d3b205 = { $P } est hors champ

# Use: Explains `trait`.
# Source: {P} is {Trait}
rule-is-82a858a3 =
    { $P } est { $P-gender ->
        [female] { $Trait-f }
       *[other] { $Trait }
    }

# Use: Explains `born`.
# Source: {P} was born in {Year}
rule-was-born-in-f1490e72 = { $P } est né{ $P-e } en { $Year }

# Use: Explains `age`.
# Source: {P} is {Years} years old
rule-is-years-old-db68b1e7 = { $P } a { $Years } an{ $Years-s }

# Use: Explains `name`.
# Source: {P} is called {Name}
rule-is-called-92aeb8c5 = { $P } s’appelle { $Name }

# Use: Explains `role`.
# Source: {P} works as {Role}
rule-works-as-81514b3b =
    { $P } travaille comme { $P-gender ->
        [female] { $Role-f }
       *[other] { $Role }
    }

# Use: Explains `parent`.
# Source: {Parent} is a parent of {Child}
rule-is-a-parent-of-979b65b4 =
    { $Parent } est { $Parent-gender ->
        [male] le père
        [female] la mère
       *[other] un parent
    } { $Child-de }

# Use: Explains `spouse`.
# Source: {A} married {B}
rule-married-82115fb6 = { $A } a épousé { $B }

# Use: Explains `link`.
# Source: {A} is {B}'s {Type}
rule-is-s-8862c00e =
    { $A } est { $A-gender ->
        [female] { $Type-f }
       *[other] { $Type }
    } { $B-de }

# Use: Explains `history`.
# Source: {A} feels {Delta} towards {B} for {Norm}
rule-feels-towards-for-fe86e6c8 = { $A } éprouve { $Delta } envers { $B } ({ $Norm })

# Use: Explains `favours`.
# Source: the number of favours that {A} owes {B} is {N}
rule-the-number-of-favours-that-972f763a = le nombre de services { $A-que } doit { $B-a } est { $N-de }

# Use: Explains `event`.
# Source: day {Day}: {Action}, by {Actor} to {Target}
rule-day-by-to-16a9c388 = jour { $Day } : { $Action } de la part { $Actor-de } envers { $Target }

# Use: Explains `detail`.
# Source: the {Key} of event {E} is {Value}
rule-the-of-event-is-081d68c1 = pour l’événement { $E }, « { $Key } » vaut { $Value }

# Use: Explains `did`.
# Source: {Action}, by {Actor} to {Target}
rule-by-to-df2f9fc8 = { $Action } de la part { $Actor-de } envers { $Target }

# Use: Explains `was_secret`.
# Source: event {E} was done in secret
rule-event-was-done-in-secret-5b35c4ae = l’événement { $E } a eu lieu en secret

# Use: Explains `today`.
# Source: it is day {Day}
rule-it-is-day-5cb2c531 = nous sommes le jour { $Day }

# Use: Explains `chronicle_detail`.
# Source: the {Key} of entry {E} is {Value}
rule-the-of-entry-is-e9d12634 = pour l’entrée { $E }, « { $Key } » vaut { $Value }

# Use: Explains `led_to`.
# Source: entry {Earlier} led to entry {Later}
rule-entry-led-to-entry-e3bfa830 = l’entrée { $Earlier } a mené à l’entrée { $Later }

# Use: Explains `story`.
# Source: entry {E} is part of a story of the kind {Kind}
rule-entry-is-part-of-a-27c62e71 = l’entrée { $E } fait partie d’une histoire du genre « { $Kind } »

# Use: Explains `good`.
# Source: {Good} is traded here
rule-is-traded-here-a30d1db3 = on fait ici commerce { $Good-de }

# Use: Explains `price`.
# Source: {Good} costs {P}
rule-costs-a17a97b1 = l’unité { $Good-de } coûte { $P }

# Use: Explains `cash`.
# Source: {P} has {Amount} in their purse
rule-has-in-their-purse-28e6bda2 = { $P } a { $Amount } pièce{ $Amount-s } dans sa bourse

# Use: Explains `sells`.
# Source: {P} sells {Good}
rule-sells-01b0b7f0 = { $P } vend { $Good-du }

# Use: Explains `buys`.
# Source: {P} needs {Good} for their trade
rule-needs-for-their-trade-c56c248d = { $P } achète { $Good-du } pour son métier

# Use: Explains `stock`.
# Source: {P} holds {N} of {Good}
rule-holds-of-9106bbf4 = { $P } détient { $N } unité{ $N-s } { $Good-de }

## Words that fill the gaps in sentences

word-betrothal = fiançailles
word-harvest-home-0aa69f44 = la fête des moissons
word-may-day-dda6c8ff = la fête de mai
word-Midsummer = la Saint-Jean
word-oathbreaking = parjure
word-the-plough-3f35fbc4 = La Charrue
word-Yule = Noël
word-about = à propos de
word-accept_quest = acceptation d’une quête
    .gender = female
word-acquaintance = une connaissance
word-ale = bière
    .gender = female
word-ambush = embuscade
    .gender = female
word-ambushed = a tendu une embuscade à
    .objet = lui a tendu une embuscade
word-amount = montant
word-apologise = présentation d’excuses
    .gender = female
word-arrest = arrestation
    .gender = female
word-arrival = arrivée
    .gender = female
word-ask_good_word = demande d’appui
    .gender = female
word-ask_introduction = demande de présentation
    .gender = female
word-ask_lead = demande de piste
    .gender = female
word-asker_gone = demandeur disparu
word-assault = agression
    .gender = female
word-at = lieu
word-attacked = a agressé
    .objet = l’a agressé
    .accord = oui
word-aunt_or_uncle = l’oncle
    .f = la tante
word-avenged = vengé
word-bereavement = deuil
word-betrayed_friend = amitié trahie
    .gender = female
word-birth = naissance
    .gender = female
word-blackmail = chantage
word-blacksmith = forgeron
    .f = forgeronne
word-blaming = personne accusée
    .gender = female
word-blow = coup
word-borrow = emprunt
word-bribe = corruption
    .gender = female
word-burglary = cambriolage
word-burgle = cambriolage
word-burgled = a cambriolé
    .objet = l’a cambriolé
    .accord = oui
word-bury = mise en terre
    .gender = female
word-cause = cause
    .gender = female
word-censure = blâme
word-chat = conversation
    .gender = female
word-child = le fils
    .f = la fille
word-company = compagnie
    .gender = female
word-confess = aveu
word-congratulate = compliment
word-console = consolation
    .gender = female
word-court = cour
    .gender = female
word-cousin = le cousin
    .f = la cousine
word-dance_with = danse
    .gender = female
word-deadly_revenge = vengeance mortelle
    .gender = female
word-death = décès
word-did-a-job-for-732554ec = a accompli une tâche pour
    .objet = lui a rendu service
word-dine = repas
word-discreetly = discrètement
word-divorce = divorce
word-done = accompli
word-drink = verre
word-drinker = porté sur la boisson
    .f = portée sur la boisson
word-dun = réclamation de dette
    .gender = female
word-earnest = sérieux
    .f = sérieuse
word-employee = l’employé
    .f = l’employée
word-employer = l’employeur
    .f = l’employeuse
word-enlist = recrutement
word-expel = exclusion
    .gender = female
word-extort = extorsion
    .gender = female
word-extorted-money-from-7bed9a7e = a rançonné
    .objet = l’a rançonné
    .accord = oui
word-extortion = extorsion
    .gender = female
word-faction = faction
    .gender = female
word-fall_from_grace = disgrâce
    .gender = female
word-fallen_out = brouille
    .gender = female
word-farmer = fermier
    .f = fermière
word-feast = festin
word-female = une femme
word-food = nourriture
    .gender = female
    .du = de la nourriture
word-forgiving = indulgent
    .f = indulgente
word-found_out = démasqué
word-friend = l’ami
    .f = l’amie
    .un = un ami
word-friendly = aimable
word-gave-a-gift-to-b5285480 = a fait un cadeau à
    .objet = lui a fait un cadeau
word-gave-work-to-ad75c7ca = a embauché
    .objet = lui a donné du travail
word-generous = généreux
    .f = généreuse
word-gift = cadeau
word-gone = disparu
word-gossip = cancanier
    .f = cancanière
word-grandchild = le petit-fils
    .f = la petite-fille
word-grandparent = le grand-père
    .f = la grand-mère
word-greedy = cupide
word-grocer = épicier
    .f = épicière
word-grumpy = grincheux
    .f = grincheuse
word-guild = la guilde
    .gender = female
word-guilty = coupable
word-guilty_conscience = mauvaise conscience
    .gender = female
word-helped = a aidé
    .objet = l’a aidé
    .accord = oui
word-hill = des collines
word-hire = embauche
    .gender = female
word-honest = honnête
word-hot_tempered = soupe au lait
word-hurt = a blessé
    .objet = l’a blessé
    .accord = oui
word-in_law = de la belle-famille
word-innkeeper = aubergiste
word-innocent_condemned = innocent condamné
word-insult = insulte
    .gender = female
word-insulted = a insulté
    .objet = l’a insulté
    .accord = oui
word-investigate = enquête
    .gender = female
word-ironmonger = quincaillier
    .f = quincaillière
word-jealous = jaloux
    .f = jalouse
word-jealousy = jalousie
    .gender = female
word-jilt = rupture
    .gender = female
word-join = adhésion
    .gender = female
word-kept_promise = promesse tenue
    .gender = female
word-kill = meurtre
word-killed = a tué
    .objet = l’a tué
    .accord = oui
word-kind = sorte
    .gender = female
word-lie_unmasked = mensonge dévoilé
word-loan = prêt
word-loner = solitaire
word-looked-in-on-a79eb337 = a rendu visite à
    .objet = lui a rendu visite
word-loot = butin
word-love_triangle = triangle amoureux
word-loyal = loyal
    .f = loyale
word-lying = mensonge
word-make_peace = offre de paix
    .gender = female
word-male = un homme
word-married_the_enemy = mariage entre ennemis
word-metal = métal
    .du = du métal
word-miner = mineur
    .f = mineuse
word-money = argent
    .un = de l’argent
word-mourn = recueillement
word-murder = meurtre
word-murder_will_out = meurtre dévoilé
word-niece_or_nephew = le neveu
    .f = la nièce
word-nobody = personne
word-nonbinary = non binaire
word-none = aucun
word-not_blamed = hors de cause
word-not_guilty = non coupable
word-occasion = occasion
    .gender = female
word-on_behalf_of = au nom de
word-open = en cours
word-open_bar = ouverture de l’auberge
    .gender = female
word-ore = minerai
    .du = du minerai
word-parent = le père
    .f = la mère
    .un = un parent
word-pay_off = dessous-de-table
word-payback = revanche
    .gender = female
word-peace = paix
    .gender = female
word-pious = pieux
    .f = pieuse
word-pitch_in = coup de main
word-play = jeu
word-promote = promotion
    .gender = female
word-proposal = demande en mariage
    .gender = female
word-propose = demande en mariage
    .gender = female
word-quest = quête
    .gender = female
word-quit = démission
    .gender = female
word-rags_to_riches = de la misère à la fortune
word-reconciled = réconciliation
    .gender = female
word-refiner = fondeur
    .f = fondeuse
word-release = libération
    .gender = female
word-repay = remboursement
word-report = dénonciation
    .gender = female
word-retaliation = représailles
    .gender = female
    .un = des représailles
word-revenge = vengeance
    .gender = female
word-romantic = romantique
word-scold = réprimande
    .gender = female
word-service = service
word-settle_quest = clôture d’une quête
    .gender = female
word-shady = louche
word-shame = honte
    .gender = female
word-shared-a-meal-with-90ac4f4c = a partagé un repas avec
    .objet = a partagé son repas
word-shop = boutique
    .gender = female
word-showed-their-trade-to-61db8cc1 = a montré son métier à
    .objet = lui a montré son métier
word-shrewd = avisé
    .f = avisée
word-sibling = le frère
    .f = la sœur
word-sociable = sociable
word-someone-else-gets-there-first-4f8290c3 = quelqu’un d’autre s’en charge avant vous
word-spouse = l’époux
    .f = l’épouse
    .un = un conjoint
word-stake = mise
    .gender = female
word-steal = vol
word-stew = ragoût
word-stole-from-66721bc1 = a volé
    .objet = l’a volé
    .accord = oui
word-subject = sujet
word-succession = succession
    .gender = female
word-succumb = mort des suites de blessures
    .gender = female
word-sweetheart = l’amoureux
    .f = l’amoureuse
word-take_duty = prise de service
    .gender = female
word-take_vows = échange des vœux
word-tavern = auberge
    .gender = female
word-teach = leçon
    .gender = female
word-teetotal = sobre
word-tell = confidence
    .gender = female
word-tend = soin
word-the-asker-gets-a-name-04fbcbde = le demandeur obtient un nom par quelqu’un d’autre
word-the-asker-is-dead-or-34f35b99 = le demandeur est mort ou parti
word-the-asker-no-longer-needs-2998b4b4 = le demandeur n’en a plus besoin
word-the-asker-stops-blaming-them-3f3f0570 = le demandeur cesse de l’accuser
word-the-asker-turns-against-you-2f5d5a8d = le demandeur se retourne contre vous
word-the-enemy-is-dead-or-833b1adf = l’ennemi est mort ou parti
word-the-name-that-you-give-a22751eb = le nom que vous donnez se révèle faux
word-the-smiths-guild-76024a27 = la guilde des forgerons
    .gender = female
word-the-vestry-04db1b97 = le conseil de paroisse
    .de = du conseil de paroisse
    .a = au conseil de paroisse
word-theft = vol
word-them = sa personne
    .pronom = oui
word-time-runs-out-473c25f2 = le délai expire
word-timid = timide
word-to = destinataire
word-together_in_death = unis dans la mort
word-too_late = trop tard
word-tools = outils
    .du = des outils
word-trial = procès
word-truth = vérité
    .gender = female
word-tryst = rendez-vous secret
word-unmask = mensonge dévoilé
word-unwanted = devenu inutile
word-valley = de la vallée
word-vendetta = vendetta
    .gender = female
word-vengeful = rancunier
    .f = rancunière
word-verdict = verdict
word-vestry = le conseil de paroisse
    .de = du conseil de paroisse
    .a = au conseil de paroisse
word-visit = visite
    .gender = female
word-vouch = intercession
    .gender = female
word-wager = pari
word-waited = attente
    .gender = female
word-walk_out = départ sans consommer
word-watchman = garde du guet
word-wedding = mariage
word-wood = bois
    .du = du bois
word-woodcutter = bûcheron
    .f = bûcheronne
word-worked-beside-0b131932 = a travaillé avec
    .objet = lui a prêté main-forte
word-write_off = abandon de créance
word-wrong_name = mauvais nom
word-wronged = a lésé
    .objet = lui a fait du tort
word-yes = oui

## What tooltips call a value, after its variable or its predicate

word-accused = accusé
word-action = action
    .gender = female
word-actor = auteur
word-adult = adulte
word-affair = liaison
    .gender = female
word-age = âge
word-answer = réponse
    .gender = female
word-approaches = approche
    .gender = female
word-asked = personne interrogée
    .gender = female
word-asker = demandeur
word-attacker = agresseur
word-avenger = vengeur
word-baby = bébé
word-before = valeur précédente
    .gender = female
word-beloved = être aimé
word-blackmailer = maître chanteur
word-blamed = accusé
word-boss = patron
word-briber = corrupteur
word-burglar = cambrioleur
word-cash = argent
    .un = de l’argent
word-chief = chef
word-close-kin-a546a510 = proche parent
word-confession = aveu
word-could-stray-1340ad05 = pourrait être infidèle
word-crime = crime
word-culprit = coupable
word-customer = client
word-day = jour
word-days = nombre de jours
word-days-ago-996ffeb8 = nombre de jours écoulés
word-days-between-2b29c42a = nombre de jours d’écart
word-days-left-dd0842ef = nombre de jours restants
word-dead = défunt
word-deed = acte
word-delta = écart
word-did = acte
word-did-within-3e6b7c91 = acte récent
word-doer = auteur
word-earlier = précédent
word-empty-seats-cd77ff39 = nombre de places libres
word-end = fin
    .gender = female
word-enemy = ennemi
word-enough = seuil
word-failing = défaut
word-fall = chute
    .gender = female
word-favour = service
word-felt = nombre ressenti
word-festival = fête
    .gender = female
word-fine = amende
    .gender = female
word-fine-for-3a680606 = amende
    .gender = female
word-first = premier événement
word-fondness = affection
    .gender = female
word-for-hire-fd601a68 = personne à embaucher
    .gender = female
word-going-rate-48a777d6 = tarif courant
word-good = marchandise
    .gender = female
word-gravity = gravité
    .gender = female
word-guardian = tuteur
word-guest = invité
word-hand = ouvrier
word-has-reported-ae391550 = a dénoncé
word-has-told-373dde72 = confidence
    .gender = female
word-head = chef de famille
word-heir = héritier
word-helper = bienfaiteur
word-host = hôte
word-in-reach-of-law-9490ac54 = justiciable
word-informer = dénonciateur
word-innocent = innocent
word-judge = juge
word-keeper = tenancier
word-key = clé
    .gender = female
word-killer = meurtrier
word-kin = parent
word-later = événement ultérieur
word-leader = chef
word-least = minimum
word-lender = prêteur
word-liar = menteur
word-lie = mensonge
word-listener = interlocuteur
word-little = petite somme
    .gender = female
word-loser = perdant
word-loss = perte
    .gender = female
word-lover = amant
word-mark = victime
    .gender = female
word-mine = valeur propre
    .gender = female
word-most = maximum
word-name = nom
word-new = successeur
word-newcomer = nouveau venu
word-norm = norme
    .gender = female
word-now = date présente
    .gender = female
word-nurse = garde-malade
word-offence = délit
word-offender = fautif
word-officer = officier
word-old = prédécesseur
word-on-duty-aa3506d8 = garde en service
word-one = personne
    .gender = female
word-orphan = orphelin
word-other = autre
word-paid = somme payée
    .gender = female
word-pain = douleur
    .gender = female
word-partner = partenaire
word-patient = patient
word-patron = client
word-payer = payeur
word-place = lieu
word-playmate = camarade de jeu
word-premises = établissement
word-promise = promesse
    .gender = female
word-quest-days-left-67dfe359 = délai restant
word-quest-deadline-b71aad7a = délai de la quête
word-quest-memory-41c06bd0 = souvenir de la quête
word-rank = rang
word-regard = estime
    .gender = female
word-relative = parent
word-resents = rancune
    .gender = female
word-rise = ascension
    .gender = female
word-rival = rival
word-same = même valeur
    .gender = female
word-seats = nombre de places
word-second = deuxième événement
word-seen = personne aperçue
    .gender = female
word-senior = aîné
word-since = date de début
    .gender = female
word-speaker = porte-parole
word-standing = réputation
    .gender = female
word-suit = demande en mariage
    .gender = female
word-suitor = prétendant
word-sum = somme
    .gender = female
word-suspect = suspect
word-target = cible
    .gender = female
word-teller = informateur
word-term = peine
    .gender = female
word-theirs = valeur de l’autre
    .gender = female
word-then = date passée
    .gender = female
word-third = troisième événement
word-times-within-ecd5dbc6 = nombre de fois
word-today = date du jour
    .gender = female
word-trade = métier
word-trait = trait de caractère
word-traitor = traître
word-truce = trêve
    .gender = female
word-type = type de lien
word-unmasking = révélation
    .gender = female
word-value = valeur
    .gender = female
word-victim = victime
    .gender = female
word-virtue = vertu
    .gender = female
word-who = personne
    .gender = female
word-why = raison
    .gender = female
word-widowed = conjoint survivant
word-winner = gagnant
word-witness = témoin
word-word = mot
word-words = motif
word-worth = valeur
    .gender = female
word-wrong = tort
word-wrongdoer = fautif
word-years = nombre d’années

## The names of the player and of hand-written characters

name-the-traveller-3a5f1df3 = l’Itinérant
    .gender = male

## The engine's own phrases

# Use: How long a feeling will last.
for-days = pour encore { $days } jour{ $days-s }

# Use: A part of an opinion or a want, such as -20.
weighed = { $amount } : { $reason }

# Use: What multiplies a feeling or a want.
scaled = ×{ $factor } : { $reason }

# Use: An act that the rules prevent.
cannot = { $action } impossible : { $reason }

# Use: The reason, where the rule gives none.
prevented = les règles s’y opposent

# Use: A person who is not known.
someone = quelqu’un

# Use: In a tooltip: what is lacking.
needs = Condition : { $what }

# Use: In a tooltip: what stands in the way.
blocked = Obstacle : { $what }

# Use: In a tooltip: something else that would do.
or-else = ou { $what }

# Use: In a tooltip: what is lacking when a draw fails.
luck = de la chance

# Use: In a tooltip: a value that does not matter.
any = peu importe

# Use: In a tooltip: a value that is not known, such as a good.
some = { $thing-un }

# Use: In a tooltip: a failed comparison.
falls-short = { $found } ; il faut { $wanted }

# Use: In a tooltip: what was compared.
thing-is = { $thing } : { $value }

# Use: In a tooltip: a result that has no name.
it-is = le résultat est { $value }

# Use: In a tooltip: an amount that has no name.
has = a { $value }

# Use: In a tooltip: what is lacking.
other-than = quelqu’un d’autre { $person-que }

# Use: In a tooltip: what a comparison needs.
less-than = moins { $value-de }

# Use: In a tooltip: what a comparison needs.
at-most = au plus { $value }

# Use: In a tooltip: what a comparison needs.
more-than = plus { $value-de }

# Use: In a tooltip: what a comparison needs.
at-least = au moins { $value }

# Use: In a tooltip: what a comparison needs.
anything-but = tout sauf { $value }

# Use: What became of an order in the market.
order-bought = { $good } : { $filled } unité{ $filled-s } achetée{ $filled-s } sur { $wanted }

# Use: What became of an order in the market.
order-sold = { $good } : { $filled } unité{ $filled-s } vendue{ $filled-s } sur { $wanted }

# Use: What became of an order in the market.
order-at = { $outcome }, { $price-a }

# Use: What became of an order in the market.
order-short = { $outcome } ; { $reason }

# Use: Why an order was not filled. An ask offers to sell, and a bid to buy.
order-barred = ce commerce lui est interdit

# Use: Why an order was not filled. An ask offers to sell, and a bid to buy.
order-cash = pas assez d’argent pour couvrir l’offre

# Use: Why an order was not filled. An ask offers to sell, and a bid to buy.
order-stock = pas assez en réserve

# Use: Why an order was not filled. An ask offers to sell, and a bid to buy.
order-cap = le prix est plafonné sous la limite

# Use: Why an order was not filled. An ask offers to sell, and a bid to buy.
order-rules-asks = les règles ont écarté { $count } offre{ $count-s } de vente dans la limite

# Use: Why an order was not filled. An ask offers to sell, and a bid to buy.
order-rules-bids = les règles ont écarté { $count } offre{ $count-s } d’achat dans la limite

# Use: Why an order was not filled. An ask offers to sell, and a bid to buy.
order-price-asks = la limite était { $limit-de }, et la meilleure offre de vente { $best-de }

# Use: Why an order was not filled. An ask offers to sell, and a bid to buy.
order-price-bids = la limite était { $limit-de }, et la meilleure offre d’achat { $best-de }

# Use: Why an order was not filled. An ask offers to sell, and a bid to buy.
order-outbid-asks = les offres de vente dans la limite { $limit-de } sont épuisées

# Use: Why an order was not filled. An ask offers to sell, and a bid to buy.
order-outbid-bids = les offres d’achat dans la limite { $limit-de } sont épuisées

# Use: Why an order was not filled. An ask offers to sell, and a bid to buy.
order-no_offers-asks = il n’y avait aucune offre de vente

# Use: Why an order was not filled. An ask offers to sell, and a bid to buy.
order-no_offers-bids = il n’y avait aucune offre d’achat

# Use: An obstacle to an order that has since gone.
order-cleared = « { $rule } » séparait { $owner } { $other-de } à ce tour, mais ce n’est plus le cas

# Use: What a patron of the tavern made of an item on the menu.
patron-ordered = a commandé { $quantity } { $item }{ $quantity-s } : envie { $desire-de }, { $limit }

# Use: What a patron of the tavern made of an item on the menu.
patron-skipped = n’a pas pris { $item-de } : { $reason }

# Use: A patron's decision.
patron-no-menu = il n’y a rien à la carte

# Use: Why a patron ordered no more.
patron-ordered-demand = n’en veut pas plus à ce prix

# Use: Why a patron ordered no more.
patron-ordered-thirst = de quoi étancher sa soif

# Use: Why a patron ordered no more.
patron-ordered-budget = tout ce que permet sa bourse

# Use: Why a patron ordered no more.
patron-ordered-stock = tout ce qui reste

# Use: Why a patron skipped an item.
patron-skipped-desire = envie { $desire-de }, il faut { $needed }

# Use: Why a patron skipped an item.
patron-skipped-barely = envie { $desire-de }, il faut plus { $needed-de }

# Use: Why a patron skipped an item.
patron-skipped-demand = n’en veut pas { $price-a }

# Use: Why a patron skipped an item.
patron-skipped-thirst = n’a plus soif

# Use: Why a patron skipped an item.
patron-skipped-budget = coûte { $price }, et il lui reste { $budget }

# Use: Why a patron skipped an item.
patron-skipped-stock = il n’y en a plus

# Use: In the chronicle's prose: every `$date`, `$first` and `$last`.
date = jour { $day }

# Use: In the chronicle's prose: how each sentence ends. It gets a capital.
sentence = { $words }.

# Use: In the chronicle's prose: an entry. `$event` is a whole clause.
dated = { $date } : { $event }

# Use: In the chronicle's prose: the middle of a list of people.
list-more = { $names }, { $name }

# Use: In the chronicle's prose: the end of a list of people.
list-last = { $names } et { $name }

# Use: In the chronicle's prose: after an entry that stands for others like it.
again =
    { $count ->
        [one] cela s’est reproduit le { $date }
       *[other] cela s’est reproduit { $count } fois, la dernière le { $date }
    }

# Use: In the chronicle's prose: ends the news, or a long life.
left-out =
    { $count ->
        [one] un événement mineur est passé sous silence
       *[other] { $count } événements mineurs sont passés sous silence
    }

# Use: In the news: its title.
news = nouvelles du { $first } au { $last }

# Use: In the news: its title.
news-of-day = nouvelles du { $date }

# Use: In the news, or a life: with no entries.
news-none = il n’y a rien à raconter

# Use: In the news: the heading of its stories.
news-stories = ce dont tout le monde parle

# Use: In the news: ends its stories.
news-more-stories =
    { $count ->
        [one] une autre histoire est passée sous silence
       *[other] { $count } autres histoires sont passées sous silence
    }

# Use: In a person's life: its title.
life = la vie { $person-de }

# Use: In a person's life: an entry.
life-dated = { $date }, { $age-a } an{ $age-s } : { $event }

# Use: In a person's life.
life-born-before = { $person } est né{ $person-e } { $years } an{ $years-s } avant le début de notre histoire

# Use: In a person's life.
life-born-just-before = { $person } est né{ $person-e } peu avant le début de notre histoire

# Use: In a person's life.
life-born = { $person } est né{ $person-e } le { $date }

# Use: In a person's life.
life-parents =
    { $person-il } était { $person-gender ->
        [male] le fils
        [female] la fille
       *[other] l’enfant
    } { $parents-de }

# Use: In a person's life.
life-married = { $person-il } a épousé { $spouse }

# Use: In a person's life.
life-married-again = { $person-il } a ensuite épousé { $spouse }

# Use: In a person's life.
life-children =
    { $person-il } était { $person-gender ->
        [male] le père
        [female] la mère
       *[other] le parent
    } { $children-de }

# Use: In a person's life: the `$event` of a death with no entry.
life-died = { $person } est mort{ $person-e }

# Use: In a person's life.
life-died-before = { $person-il } est mort{ $person-e } avant le début de notre histoire, { $age-a } an{ $age-s }

# Use: In a person's life: follows the death.
life-cause-of-death = la cause de sa mort : { $event }

# Use: In a person's life.
life-away = { $person } a quitté le pays depuis le { $date }

# Use: In a person's life: a heading.
# French has one word here for every $person.
life-after = après sa mort

# Use: In what led to an entry: the title.
chain = comment on en est arrivé là

# Use: In what led to an entry: the first step.
chain-began = tout a commencé le { $date }, quand { $event }

# Use: In what led to an entry: a step that came of the one before.
chain-because = à cause de cela, le { $date }, { $event }
    .variant-2 = en conséquence, le { $date }, { $event }

# Use: In what led to an entry: a step that came of an earlier one.
chain-then = puis, le { $date }, { $event }

# Use: In what led to an entry: a step with no known cause.
chain-besides = par ailleurs, le { $date }, { $event }

# Use: In what led to an entry: the entry itself.
chain-end = et c’est ainsi que, le { $date }, { $event }

# Use: In what led to an entry: an entry with no known cause.
chain-alone = le { $date }, { $event }

# Use: In what led to an entry.
chain-none = on ne sait rien de ce qui y a conduit

# Use: In what led to an entry: stands for the middle of a long chain.
chain-between =
    { $count ->
        [one] de fil en aiguille, l’affaire a suivi son cours
       *[other] de fil en aiguille, { $count } autres événements ont suivi
    }

# Use: In what led to an entry: the last line.
chain-others =
    { $count ->
        [one] un autre événement a joué un rôle
       *[other] { $count } autres événements ont joué un rôle
    }

## What tooltips call a value, after its variable or its predicate

word-force = effectif

word-graver = gravité supérieure

word-share = part

word-size = taille

word-weight = poids

## The engine's own phrases

# Use: In a person's life: the death of a close relative. `$event` is the clause that tells of it.
life-widowed = { $person-given } a connu le veuvage : { $event }

# Use: In a person's life: the death of a close relative. `$event` is the clause that tells of it.
life-lost-child = { $person-given } a perdu un enfant : { $event }

# Use: In a person's life: the death of a close relative. `$event` is the clause that tells of it.
life-lost-parent = { $person-given } a perdu un parent : { $event }

# Use: In a person's life: the spouses and children whom they had outlived by then.
life-lost-before = { $person-il } a perdu { $relatives } avant le début de notre histoire

# Use: In what led to an entry: after the entry, a cause that only set the scene.
chain-background = en toile de fond, le { $date }, { $event }

## The chronicle and its stories

# Use: Explains `notable`, in <core/lying>.
# Source: {Liar} told {Listener} that {Innocent} was to blame for {Deed} {Victim}
rule-told-that-was-to-blame-65fb15c4 = { $Liar } a dit { $Listener-a } qu’il fallait blâmer { $Innocent } pour { $Deed } { $Victim }

# Use: Explains `notable`, in <core/lying>.
# Source: {Listener} found out that {Liar} had lied about {Deed} {Victim}
rule-found-out-that-had-lied-2b53e1bf = { $Listener } a découvert { $Liar-que } avait menti sur { $Deed } { $Victim }

# Use: Explains `notable`, in <core/confessing>.
# Source: {Speaker} owned up to {Listener} about {Deed} {Victim}
rule-owned-up-to-about-55bb8b00 = { $Speaker } a fait des aveux { $Listener-a } sur { $Deed } { $Victim }

# Use: Explains `notable`, in <core/blackmail>.
# Source: {Blackmailer} blackmailed {Mark} over {Deed} {Victim}
rule-blackmailed-over-9ec64d9a = { $Blackmailer } a fait chanter { $Mark } en menaçant de révéler { $Deed } { $Victim }

# Use: Explains `notable`, in <core/chronicle>.
# Source: {Victim} was hurt
rule-was-hurt-bea150bf = { $Victim } a été blessé{ $Victim-e }

# Use: Explains `notable`, in <core/chronicle>.
# Source: {Victim} was killed
rule-was-killed-3feb6577 = { $Victim } a été tué{ $Victim-e }

## Words that fill the gaps in sentences

word-someone = quelqu’un

word-the-affair-with-c0991641 = la liaison avec

word-the-attack-on-75ff1aa1 = l’agression contre

word-the-burglary-at-the-home-ece8199d = le cambriolage chez

word-the-extortion-of-a9f6d7e6 = l’extorsion subie par

word-the-killing-of-3a170661 = le meurtre commis sur

word-the-plot-against-a3fb63b1 = le complot contre

word-the-theft-from-59e9751a = le vol subi par

word-what-was-done-to-ee7a45b1 = ce qu’a subi
