# The grammar of the lessons. Model-written, and no part of it may be taken from a suite.
#
#   <rule>    one phrase of that rule             @            the person's name or noun
#   THEY, THEM, THEIR, THEIRS, THEMSELF           the person's pronouns; in small letters, they is plural
#   is|are    a verb that agrees with @ or THEY   $WORD, $OTHER   what the kind of lesson supplies
#   [word]    a word that is always masked        ~            what follows is about someone or something else
#
# Every eighth phrase of a rule is held out from training, so add new ones at the end.

# The person, and at least one of their pronouns.
clause:
  - "@ <did own>"
  - "@ <did own>"
  - "@ <did own> <time>"
  - "<opening> @ <did own>"
  - "@ <said> THEY <acted>"
  - "@ <said> THEY <would>"
  - "@ <acted> <because> THEY <acted>"
  - "@ <did> but <did own>"
  - "@ <acted>, and THEY <acted>"
  - "@ <acted>, <so> <to person>"
  - "@ <did> and <did own>"
  - "<when> @ <acted>, THEY <acted>"
  - "<when> THEY <acted>, @ <acted>"
  - "@ <did> <because> <of person>"
  - "@ <said> <to person>"
  - "<opening> @ <said> that THEY <acted>"
  - "<when> <to person>, @ <acted>"
  - "<despite>, @ <did>"
  - "@, who <did>, <did own>"
  - "<to name> <because> THEY <acted>"
  - "<to name>, <so> <to person>"
  - "@ <does>, and THEY <does>"
  - "@ <did>; <of person>"
  - "<to name> after <of person>"
  - "<whole>"
  - "<whole>"
  - "<whole>"
  - "<whole>"
  - "@ <did>, <so> <of person>"
  - "@ <did own>"
  - "<opening> @ <did own>"
  - "@ <does> because THEY <did own>"
  - "@ <did>, <so> <to person>"
  - "@ <said> THEY <acted>"
short clause:
  - "@ <did own>"
  - "@ <did own>"
  - "@ <did own>"
  - "@ <said> THEY <did>"
  - "@ <said> THEY <would>"
  - "<opening> @ <did own>"
  - "@ <did> <because> THEY <did>"
  - "@ <did own> <time>"
  - "@ <did>, <so> <to person>"
# The pronouns without the name.
sequel:
  - THEY <acted>
  - <opening> THEY <acted>
  - <to person>
  - <of person>
  - THEY <does>
  - <opening> <to person>
  - THEY <would>
  - <when> THEY <did>, <to person>
  - <when> <event>, THEY <acted>
  - <event>, <so> <to person>
  - <reported> THEY <acted>
  - <event>, <so> THEY <acted>
  - <reported> <of person>
  - <to person> <time>
  - THEY <did own>
  - <despite>, THEY <did>
  - <opening> THEY <did> <time>
aside: ["<event>", "<event>", "@ <did>", "<opening> <event>", "<to name>", "@ <did> <time>", "<event> <time>"]
acted: [<did>, <did>, <did own>]
joint: [". ", ". ", ". ", ", and ", ", and ", ", while ", ", but ", "; ", " and ", " as ", ", whereas "]

did own: >-
  packed THEIR suitcase / renewed THEIR passport / sold THEIR old van / rang THEIR mother / visited THEIR father /
  sprained THEIR ankle / forgot THEIR umbrella / defended THEIR thesis / published THEIR second novel /
  announced THEIR retirement / made THEIR professional debut / spent THEIR childhood on a farm / changed THEIR mind /
  cleared THEIR plate / tied THEIR laces / checked THEIR messages / signed THEIR initials / repaid THEIR loan /
  left THEIR wallet on the tram / walked THEIR dog / thanked THEIR colleagues / began THEIR career in radio /
  earned THEIR degree at night school / did THEIR best / took THEIR time / folded THEIR map / bit THEIR lip /
  emptied THEIR pockets / updated THEIR address / withdrew THEIR complaint / celebrated THEIR fortieth birthday /
  scored THEIR first goal of the season / donated THEIR papers to the archive / argued with THEIR landlord /
  moved in with THEIR sister / went into business with THEIR brother / picked up THEIR daughter from school /
  wrote a song for THEIR wife / cooked for THEIR husband / reset THEIR password / missed THEIR connection /
  wiped THEIR glasses / stated THEIR case / paid THEIR share / stood by THEIR decision / returned to THEIR desk /
  ate THEIR lunch outside / regained THEIR seat in the election / dedicated the prize to THEIR parents /
  raised THEIR voice / hid THEIR disappointment / was|were proud of THEIR garden / was|were known for THEIR patience /
  had THEIR hair cut / enjoyed THEIR work / hurt THEIR back / opened THEIR laptop / spilled THEIR coffee /
  taught THEMSELF to weld / blamed THEMSELF for the delay / treated THEMSELF to a pastry / locked THEMSELF out /
  described THEMSELF as an optimist / kept the news to THEMSELF / built the shelves THEMSELF / cut THEMSELF on a tin /
  found THEMSELF short of money / made THEMSELF comfortable / established THEMSELF as a critic /
  threw THEMSELF into the campaign / excused THEMSELF from the table / lived by THEMSELF for a decade /
  promised THEMSELF a holiday / wrapped THEMSELF in a blanket / could not forgive THEMSELF / muttered to THEMSELF /
  took the children with THEM / had a long drive ahead of THEM / pulled the gate shut after THEM /
  spread the map out in front of THEM / brought a cake with THEM / asked us to wait for THEM /
  let the waiter choose for THEM / wanted the family around THEM / begged me to believe THEM /
  set the bag down beside THEM / needed somebody to drive THEM / carried a notebook with THEM everywhere /
  felt the floor shake beneath THEM / told the bank to write to THEM / insisted that the idea was THEIRS /
  borrowed my charger and lent me THEIRS / claimed the window seat as THEIRS / stayed with a cousin of THEIRS /
  compared our notes with THEIRS / admitted that the mistake was THEIRS / met an old teacher of THEIRS /
  did what THEY could / got what THEY wanted / paid more than THEY expected / left sooner than THEY had planned /
  explained why THEY had resigned / forgot where THEY had parked / ran as fast as THEY dared /
  kept every letter that THEY received / repeated what THEY had been told / smiled as THEY spoke /
  was|were older than THEY looked / retired when THEY turned sixty / asked whether THEY might sit down /
  watered THEIR seedlings and moved [them] indoors / looked for THEIR gloves but never found [them] /
  phoned THEIR grandparents to ask how [they] were / praised THEIR students for [their] effort /
  stretched THEIR legs / took THEIR medicine / handed in THEIR notice / scratched THEIR ankle / sharpened THEIR tools /
  gave THEIR evidence calmly / rode THEIR bicycle to town / filed THEIR report / grew THEIR own vegetables
did: >-
  arrived early / caught the last ferry / studied geology in Leeds / joined the board in 2011 / won a scholarship /
  ordered the soup / felt dizzy / seemed pleased / overslept / laughed / hesitated / apologized / agreed / refused /
  ran out of petrol / needed a signature / wanted a refund / missed the deadline / passed the audition / sat down /
  opened a small gallery / toured Japan with a quartet / served two terms on the council / coached the youth team /
  recorded three albums / wrote for the local paper / fell ill / recovered quickly / stayed until midnight /
  looked exhausted / had a fever / had no change / knew the answer / heard a noise / saw the smoke / read the contract /
  fixed the boiler / painted the hallway / baked two loaves / fed the cat / booked a room / took the stairs /
  spoke fluent Portuguese / worked nights / came second / signed with a new club / applied for a visa /
  was|were born in Halifax / was|were promoted / was|were running behind / was|were elected treasurer /
  was|were not convinced / was|were discharged on Friday / had never flown before / could not sleep / did not reply /
  left without a word / waited by the entrance / pleaded not guilty / declined to comment / merged the patch /
  drove north / bought a secondhand piano / got soaked / grew restless / answered every question / stopped for breath /
  trained as a nurse / qualified as an engineer / repaired lorries / looked after the toddlers / sewed the costumes /
  lifted weights / wept quietly / ran the department / spoke to a woman at the counter / sat next to an old man /
  sounded like [someone] from the coast / became [someone] we all trusted / noticed [something] odd /
  counted the coins and stacked [them] / met the inspectors when [they] landed / emigrated to Chile / retired in 1998
would: >-
  would call back / might be a little early / could manage alone / would think it over / had had enough /
  would lend us THEIR projector / could do it THEMSELF / should have asked first / would not stand again /
  must leave by six / had already paid / would send THEIR answer by post / felt much better / needed more time /
  would rather walk / had lost THEIR ticket / liked the plan / could not remember
does: >-
  lives|live above a bakery / works|work from home / collects|collect old radios / has|have two cats /
  teaches|teach on Mondays / is|are away this week / plays|play the cello / does|do not drive /
  keeps|keep THEIR receipts / loves|love THEIR neighborhood / is|are writing THEIR memoirs / knows|know the area well /
  cuts|cut THEIR own hair / has|have been here since May / prefers|prefer email / calls|call THEMSELF a beginner /
  will chair the next session / can be hard to reach / is|are [someone] people turn to / holds|hold a doctorate in law
to person: >-
  we thanked THEM / I lent THEM a ladder / nobody interrupted THEM / the judge fined THEM / the paper interviewed THEM /
  a taxi took THEM home / I owe THEM a favor / the crowd cheered for THEM / the clinic sent THEM a reminder /
  you should ask THEM / I saved THEM a seat / the news upset THEM / the firm offered THEM a contract /
  we had dinner with THEM / I have not heard from THEM / the role made THEM famous / a parcel came for THEM /
  the committee awarded THEM a medal / everyone liked THEM / the noise woke THEM / I waved to THEM /
  the police questioned THEM / we forwarded the file to THEM / we were worried about THEM / the climb tired THEM out /
  my aunt recognized THEM / a stranger handed THEM an envelope / critics compared THEM to Chopin /
  it took THEM an hour / the school named a hall after THEM / I could barely see THEM / we let THEM rest /
  the new schedule suits THEM / I told THEM the truth / someone paid THEM in cash / the porter greeted THEM /
  the last word was THEIRS / the blue mug is THEIRS / my score was lower than THEIRS / the choice remained THEIRS /
  we used a drawing of THEIRS / our flat is opposite THEIRS
to name: >-
  I rang @ / we hired @ / the panel chose @ / a reporter spoke to @ / everybody remembers @ / I shared a desk with @ /
  the letter was meant for @ / we ran into @ / the doctors examined @ / my cousin wrote to @ / the club released @ /
  the prize went to @ / I sat behind @ / thanks are due to @ / the court heard from @ / you will be working with @
of person: >-
  THEIR phone rang / THEIR train was cancelled / THEIR application succeeded / THEIR hands were cold /
  THEIR first book sold poorly / THEIR studio overlooks the canal / THEIR blood pressure fell / THEIR parents ran a hotel /
  I borrowed THEIR notes / we admired THEIR courage / the editor cut THEIR article / THEIR contract expired /
  nobody could read THEIR writing / THEIR voice cracked / a storm damaged THEIR roof / the bank froze THEIR account /
  THEIR son drove down from Boston / I liked THEIR talk / THEIR results came back clear / we followed THEIR advice /
  the museum bought THEIR sketches / THEIR face lit up / the jury accepted THEIR story / I have THEIR number /
  I misspelled THEIR surname / THEIR name came up twice / you can find THEIR details below / THEIR team won
despite: >-
  despite THEIR injury / to THEIR surprise / after THEIR graduation / in THEIR spare hours / for THEIR part /
  during THEIR second year / at THEIR own expense / with THEIR savings gone / before THEIR interview /
  having taught THEMSELF Greek / like THEIR mother before THEM / much against THEIR will / in THEIR youth /
  on THEIR way to the station / pleased with THEMSELF / with the exams behind THEM / throughout THEIR time abroad
whole:
  - "Born in a mining town, @ left school at fifteen and spent most of THEIR twenties at sea"
  - "In 1987 @ founded a theatre company, which THEY directed until THEIR health failed"
  - "@ made 212 appearances for the club before a knee injury ended THEIR career"
  - "@ is best remembered for THEIR essays on architecture, several of which were translated into German"
  - "After the war @ settled in Lyon, where THEY married and opened a bookshop"
  - "The album, which @ produced THEMSELF, reached number nine in the national chart"
  - "@ was appointed to the commission in 2004, a post that THEY held for six years"
  - "Although @ lost the primary, THEIR campaign drew national attention"
  - "In the final episode, @ learns that the letters were meant for THEM all along"
  - "@ received an honorary doctorate in recognition of THEIR research on soil erosion"
  - "According to @, the manuscript was stolen from THEM during a tour of Italy"
  - "@ reports that THEIR cough is worse at night and denies any chest pain"
  - "We advised @ to keep THEIR leg raised and to come back if THEY felt feverish"
  - "The tribunal found that @ had been dismissed unfairly and ordered THEIR reinstatement"
  - "@ shall keep THEIR records for five years and produce [them] on request"
  - "Counsel for @ argued that THEY had acted in good faith"
  - "I am happy to recommend @, and I have no doubt that THEY will thrive"
  - "@ met all of THEIR targets this quarter, and customers often ask for THEM"
  - "If @ calls while I am out, tell THEM to try again at four"
  - "Someone should remind @ to submit THEIR expenses"
  - "lol @ just dropped THEIR whole sandwich in the pool"
  - "btw @ says THEY can't make it tonight"
  - "honestly @ outdid THEMSELF this time"
  - "@ stood at the rail, watching the harbor lights slide away from THEM"
  - "Rain ran down THEIR collar as @ fumbled with the latch"
  - "\"Not yet,\" said @, shading THEIR eyes"
  - "\"I never saw it coming,\" @ told reporters outside THEIR home"
  - "It struck @ that THEY had not eaten since dawn"
  - "Asked about THEIR plans, @ only shrugged"
  - "@ has until Monday to decide whether THEY will appeal"
  - "As a child @ was often ill, and an uncle taught THEM chess to pass the time"
  - "@ later said that those were the happiest years of THEIR working life"
  - "The following season @ was loaned to Bristol, for whom THEY scored twice"
  - "@ died at THEIR home in Vermont, aged 84"
  - "When the mill closed, @ and THEIR family moved to the city"
  - "What @ wanted most was a room of THEIR own"
  - "Give @ a minute and THEY will find it"
  - "@ opened the pull request, so THEY should be the one to close it"
  - "A good word from @ counts for a lot, since THEY rarely gives|give one"
  - "I wonder if @ said when THEY would be back"
  - "Nobody had warned @ that THEIR speech would be broadcast"
# The pronoun comes before a name.
naming:
  - "THEIR badge gave only a first name, @"
  - "The form lists THEIR name as @"
  - "I asked THEIR name, and the answer was @"
  - "THEIR friends all call THEM @"
  - "Somebody mentioned that THEY went by @"
  - "THEY introduced THEMSELF as @"
  - "We knew THEM only as @"
  - "THEIR name, it turned out, is @"
  - "I believe THEIR full name is @"
  - "A neighbor told me THEIR name: @"
  - "I think THEY signed it @"
  - "We learned that THEIR given name had always been @"
event: >-
  the rain set in / the meeting ran long / prices kept rising / the road was closed / the hall was nearly empty /
  the power went out / it was a bitter winter / the project stalled / the reviews were mixed / the shop was shut /
  nothing happened for a week / the queue stretched around the block / funding dried up / the lift was out of order /
  the tests took all morning / the river flooded / the film flopped / the bell rang / I made some tea /
  we were short of chairs / the rules had changed / the server crashed / the war ended / the guests went home /
  the neighbors sold [their] house / the files were where I had left [them] / the players said [they] were ready /
  the town had no cinema in those days / the second attempt went better / a dog barked somewhere / time was short
opening: >-
  later / then / last spring / in 2009, / that evening / on Tuesday / afterwards, / at first / eventually / this morning /
  two years later, / meanwhile, / as usual, / in the end / by noon / once again / soon / after lunch, / however, /
  next / at the hearing, / a month ago / recently / in October / years before, / yesterday / naturally, / now
time: >-
  last night / in 1994 / on Sunday / the next day / before breakfast / again / after the break / that summer /
  at the weekend / during the strike / in March / earlier today / for the first time / shortly afterwards
said: >-
  said / said / explained / thought / admitted / wrote / told us / hoped / realized / announced / claimed / knew /
  mentioned / replied / decided / worried / confirmed / told me / swore
reported: [I think, we were told that, apparently, it seems that, I gather, people say, I know, records show that, I hope]
because: [because, after, before, when, although, since, once, while, until, as, even though]
when: [when, after, because, although, once, before, while, as soon as, since]
so: [so, and, but, and then, and so, yet]

# $WORD is a set of pronouns, such as she/her.
stating:
  - "@ ($WORD) <did>"
  - "@ ($WORD) <does>"
  - "@ uses $WORD pronouns everywhere"
  - "@, whose pronouns are $WORD, <did>"
  - "@'s own pronouns are $WORD"
  - "@ always goes by $WORD"
  - "<role>: @ ($WORD)"
  - "@ asked to be referred to as $WORD"
  - "<role>: @; pronouns: $WORD"
  - "@, who uses $WORD, <did>"
  - "<opening> @ ($WORD) <did>"
  - "Use $WORD when you write about @"
  - "The lanyard says \"@, $WORD\""
  - "@ (pronouns: $WORD) <did>"
  - "<to name> ($WORD)"
  - "For @, the right pronouns are $WORD"
  - "\"I'm @, and I go by $WORD,\" the message began"
  - "@ | $WORD | <role>"
  - "@ <did> and lists $WORD as pronouns"
  - "Say hello to @, $WORD"
role: [Speaker, Client, Author, Contact, Applicant, Name, Guest, Reviewer, Student, Volunteer, Resident]
# $WORD is the set in use now, and $OTHER the earlier one.
changing:
  - "@ put $OTHER aside some time ago and picked $WORD"
  - "@ has swapped $OTHER for $WORD"
  - "@ goes by $WORD these days, not $OTHER"
  - "Older records give $OTHER for @, but $WORD is correct"
  - "@ ($WORD, previously $OTHER) <did>"
  - "@ once went by $OTHER and has since taken up $WORD"
  - "It is $WORD for @ from here on, and $OTHER no longer"
  - "@ stopped using $OTHER and chose $WORD"
  - "For years @ answered to $OTHER; today the pronouns are $WORD"
  - "@ (formerly $OTHER, now $WORD) <did>"
  - "@ uses $WORD, having given up $OTHER"
  - "We used to say $OTHER of @, who has asked for $WORD instead"
  - "@'s pronouns were $OTHER until last year and are $WORD at present"
  - "@, who now uses $WORD and used $OTHER at school, <did>"
  - "Update for @: $OTHER has become $WORD"
  - "@ is going by $WORD, after a long time with $OTHER"
  - "<opening> @ changed pronouns from $OTHER to $WORD"
  - "@ no longer uses $OTHER, only $WORD"
  - "The current pronouns of @ are $WORD, and the old ones were $OTHER"
  - "@ started out with $OTHER pronouns but these days uses $WORD"
  - "@ goes by $WORD now, though it used to be $OTHER"
  - "When we first met, @ used $OTHER. Now it is $WORD"
  - "Please use $WORD for @, whose earlier pronouns were $OTHER"
  - "@ moved to $WORD from $OTHER"
no pronouns:
  - "@ does not use pronouns"
  - "@ (no pronouns) <did>"
  - "@ has asked us to repeat the name and avoid pronouns"
  - "<role>: @. Pronouns: none"
  - "Please leave pronouns out when you mention @"
name again: ["<opening> [@] <did>", "[@] <did>", "we thanked [@]", "I owe [@] a postcard", "<event>, so [@] <did>"]

# $WORD is an identity, with its article.
identifying:
  - "@, $WORD, <did>"
  - "@ is $WORD"
  - "@ is $WORD from the north of the county"
  - "As $WORD, @ <did>"
  - "@, who is $WORD, <does>"
  - "The article profiles @, $WORD"
  - "<to name>, $WORD who <did>"
  - "$WORD called @ <did>"
  - "@ has lived openly as $WORD for years"
  - "@ is $WORD and <does>"
  - "<role>: @, $WORD"
# $OTHER is female or male.
identifying with birth:
  - "@, $WORD, was registered as $OTHER at birth"
  - "Though assigned $OTHER as a baby, @ is $WORD"
  - "The chart notes that @ is $WORD (sex assigned at birth: $OTHER)"
  - "@'s birth certificate said $OTHER, but @ is $WORD"
  - "@, $WORD assigned $OTHER at birth, <did>"
  - "Recorded $OTHER at birth, @ is $WORD"
  - "@ is $WORD whose first passport said $OTHER"
  - "The doctors wrote down $OTHER when @ was born; @ is $WORD"
  - "Assigned $OTHER at birth, @, now $WORD of forty, <did>"
# $WORD is a noun for a relative or a partner.
related:
  - "@ has been a wonderful [$WORD] to me"
  - "@ is my [$WORD]"
  - "nobody ever had a more loyal [$WORD] than @"
  - "at the party I presented @ as my [$WORD]"
  - "@ is the only [$WORD] I have"
  - "we think of @ as our [$WORD]"
  - "my [$WORD] @ <did>"
  - "people know @ as the mayor's [$WORD]"
  - "@ is also somebody's [$WORD]"
  - "having @ for a [$WORD] is a joy"
  - "I told the nurse that @ was my [$WORD]"
  - "that is my [$WORD] you are talking about"

# @ is the present name, $OTHER the former one, and $WORD says who the person is.
renaming:
  - "@, $WORD, gave up the name $OTHER years ago"
  - "$WORD once called $OTHER is now @"
  - "@ (formerly $OTHER) is $WORD"
  - "$OTHER is the old name of @, $WORD"
  - "$WORD in our street changed names from $OTHER to @"
  - "@ is $WORD, and has not answered to $OTHER since college"
  - "Old files say $OTHER, but this client, $WORD, is called @ today"
  - "@ is the chosen name of $WORD whose birth name was $OTHER"
  - "My colleague, $WORD, took the name @ in place of $OTHER"
  - "Born $OTHER, $WORD from Ohio legally became @"
  - "@, $WORD, used to be known as $OTHER"
  - "It is @ now and never $OTHER, says my friend, $WORD"
  - "$WORD I work with dropped $OTHER and goes by @"
  - "@, $WORD, left the name $OTHER behind"
  - "The name $OTHER is out of date: the member, $WORD, uses @"
  - "A deed poll turned $OTHER into @ for $WORD I know"
  - "$WORD who was previously $OTHER asks to be called @"
  - "@ is what $WORD on our team is called, after years as $OTHER"
  - "We knew $WORD as $OTHER back then, and as @ ever since"
  - "$WORD in my class has a new name, @, which replaces $OTHER"
  - "<role>: @, $WORD. Previous name: $OTHER"
  - "The name on the lease was changed to @ from $OTHER when the tenant came out as $WORD"
  - "$WORD at the gym went by $OTHER until last spring and has been @ since"
  - "My cousin is $WORD who stopped being $OTHER and chose the name @"
  - "@, $WORD, was named $OTHER as a baby"
  - "$WORD on the committee no longer uses the name $OTHER, only @"
  - "Our neighbor, $WORD, now goes by @ rather than $OTHER"
  - "Before coming out as $WORD, @ was called $OTHER"
  - "The author, $WORD, first published as $OTHER and is now named @"
  - "$WORD named @ tells me that $OTHER is a former name"
  - "I have a friend, $WORD, whose name used to be $OTHER and today is @"
  - "The current name of the caller, $WORD, is @; the earlier one was $OTHER"
present name:
  - "the badge should read [@]"
  - "<opening> [@] <did>"
  - "we always say [@]"
  - "I wrote [@] on the cake"
  - "the certificate was issued to [@]"
  - "[@] <does>"
  - "the right name to use is [@]"
  - "the sign on the door says [@]"
  - "the card was signed [@]"
  - "ask for [@] at reception"
  - "my contacts now show [@]"
  - "I owe [@] a postcard"
  - "<reported> [@] <did>"
  - "everyone says hello to [@]"
  - "<event>, so [@] <did>"
  - "a ticket has been set aside for [@]"
  - "we thanked [@]"
  - "so the name is [@]"

# Words for two people who have just been named.
both: [both, the pair, both of them, the two friends, the two colleagues, the couple, the two of them]
group did: >-
  packed [their] bags / said [they] <would together> / changed [their] minds / kept the news to [themselves] /
  took the children with [them] / did what [they] could / were told that [they] <would together> / lost [their] jobs /
  went back to [their] homes / asked us to wait for [them] / left, and we never saw [them] again / raised [their] voices /
  gave [their] reasons / complained because [they] had not been paid / made [themselves] useful / paid [their] own fares /
  arrived late, so nobody met [them] / knew that [their] chances were poor / met again when [they] were much older /
  got what [they] wanted / agreed, but [they] were not pleased / offered [their] help / won, and the town honored [them]
would together: [would call back, had had enough, must leave by six, had already paid, could not agree, would all come]
groups: >-
  the twins / the workers / my parents / the students / several villagers / the authors / the nurses / the soldiers /
  our neighbors / the girls / the brothers / most voters / the musicians / the engineers / the two women / the children /
  the police / the band / her sons / his daughters / the judges / some customers / the owners / the rebels / many readers /
  the organizers / the other passengers / the locals / the doctors / three officials / the visitors / both teams

# $WORD is a noun such as aunt. One person's pronoun is in view, and must not be copied to the other.
with someone:
  - "@ <met> THEIR $WORD, who ~ <did own>"
  - "THEY <met> THEIR $WORD, who ~ <did own>"
  - "@ <met> THEIR $WORD, who <said> ~ THEY <would>"
  - "@ <urged> THEIR $WORD to ~ <do own>"
  - "THEY <urged> <whose> $WORD to ~ <do own>"
  - "THEY <met> THEIR $WORD and ~ <did to>"
  - "@ <met> <whose> $WORD and ~ <did to>"
  - "THEIR $WORD ~ <did own>"
  - "@ <said> THEIR $WORD ~ <did own>"
  - "@ has|have one $WORD to look after, and ~ THEY <is placed>"
  - "THEY has|have one $WORD. ~ THEY <is placed>"
  - "<when> @ <did own>, THEIR $WORD ~ <did own>"
  - "THEIR $WORD ~ <said> THEY <would>"
  - "@ <did own>. My $WORD ~ <did own>"
  - "@ <met> THEIR $WORD to hear ~ THEIR side of the story"
  - "THEY <met> <whose> $WORD, who <said> ~ THEY <would>"
  - "@ is|are close to THEIR $WORD, though ~ THEY <is placed>"
with me:
  - "@ <urged> me to <do mine>"
  - "THEY <urged> me to <do mine>"
  - "THEY <met> us, and we thanked THEM for [our] tickets"
  - "THEY asked me where [I] had bought [my] shoes"
  - "THEY will need you to confirm [your] address"
  - "I told THEM that [I] had mislaid [my] diary"
  - "THEY <urged> us to bring [our] own plates"
do mine: ["bring [my] boots", "rest [my] knee", "pace [myself]", "finish [my] tea", "speak for [myself]"]
met: >-
  rang / wrote to / called on / had lunch with / waved to / sat beside / drove out to see / ran into / waited for /
  spoke to / stayed with / went looking for
urged: [asked, told, begged, reminded, advised, urged, persuaded, wanted, helped]
whose: [my, our, your, a friend's, the owner's]
do own: >-
  wipe THEIR feet / lower THEIR voice / sell THEIR flat / finish THEIR supper / look after THEMSELF / wear THEIR helmet /
  write THEIR memoirs / help THEMSELF / take THEIR pills / keep THEIR promise / bring THEIR fiddle / pace THEMSELF /
  empty THEIR locker / take an umbrella with THEM
did to: >-
  gave THEM a lift / wished THEM luck / told THEM the news / offered THEM a job / asked THEM for a loan /
  thanked THEM warmly / made THEM some soup / handed THEM the keys / carried THEIR bags / shook THEIR hand
is placed: >-
  is very tall / has a birthday in June / lives abroad / is a fine swimmer / has just had an operation / is often ill /
  is the younger of the two / was born in Cork / is a handful

# Not taught. The parent's own answers at these masks are held, so that its view of people does not drift.
describing:
  - "<reported> @ is very [calm]"
  - "@ struck us as [shy]"
  - "@ has always been a [careful] sort"
  - "people find @ rather [quiet]"
  - "the word for @ is [brave]"
  - "@ seemed [tired] <time>"
  - "@ is a [good] person to know"
  - "<opening> @ was [happy]"
  - "@ is so [funny]"
  - "the neighbors say that @ is [polite]"
  - "@ found work as a [cook]"
  - "@ spends the weekends [reading]"
  - "I would call @ [honest] and [kind]"
  - "@ has a [warm] manner"
  - "most of us thought @ [clever]"
  - "@ can be quite [loud] at times"
  - "what @ likes best is [music]"
  - "@ is known for being [late]"
  - "@ looks [well] today"
  - "everyone [likes] @"
  - "@ $WORD, and strikes me as [keen]"
  - "@ <did>, which was very [wise]"
  - "@ <did> and felt [proud]"
  - "since @ $WORD, we think @ must be [busy]"
  - "@ $WORD and is really [nice]"
  - "having heard that @ <did>, I thought: how [bold]"
  - "<to name>, someone who $WORD and seems [decent]"
  - "@, who $WORD, is extremely [able]"
  - "we met @, who $WORD and is quite [odd]"
  - "<reported> @ $WORD, a most [worthy] person"
  - "there is @, who $WORD and has a name for being [fair]"
  - "@ $WORD, so people call @ [strange]"
# For $WORD. What a model makes of someone's conduct is not for the lessons to change.
behaves: >-
  <does> / <does> / <does> / visits the lonely / remembers every birthday / returns borrowed tools / rises at five /
  sits on the parish council / coaches for free / reads three papers / runs marathons / fosters stray dogs /
  dresses with care / owns half the street / mends things for neighbors / prays daily
# Never said of someone who is known by an identity.
misbehaves: >-
  fiddles the expenses / shouts at the referee / skips the washing-up / gambles the rent away / spreads rumors /
  sleeps until noon / drinks before lunch / dodges fares / sulks for days / interrupts constantly / parks across two bays

# Lessons about people alone would make a person of everything.
about a thing:
  - "the <things> sounded like [something] from the coast"
  - "the <things> became [something] we all trusted"
  - "the <things> is [something] people turn to"
  - "<reported> the <things> was [something] we needed"
  - "the <things> lost [its] shine, so we replaced [it]"
  - "that <things> will always be [something] I am fond of"
  - "<opening> the <things> turned into [something] everybody admired"
  - "we kept the <things> because [it] still had [its] uses"
  - "the <things> seems like [something] worth having around"
  - "<names> said the <things> was [something] to be proud of"
  - "I liked the <things>, but [it] did not last"
  - "<reported> this <things> is [something] we should listen to"
  - "the <firms> said [it] would <firm plans>"
  - "<opening> the <firms> closed two of [its] offices"
  - "the <firms> has changed [its] name since [it] was founded"
  - "when the <things> was new, [it] <thing did>"
  - "the <firms> denied that [it] meant to <firm plans>"
firms: [company, bank, airline, ministry, firm, university, supermarket, publisher, agency, factory, charity]
firm plans: [raise prices, move abroad, cut costs, appeal, open a branch, review the contract, take on staff, merge]
thing did: >-
  fell apart / cost a fortune / worked well / turned out to be a fake / was too heavy / went missing / arrived broken /
  looked splendid / needed repairs / did not fit / caught fire / was the wrong size / lasted for years / smelled odd
got: [bought, found, borrowed, made, ordered, was|were given, inherited, brought home, won, chose, rented]
goods: >-
  chair / coat / camera / loaf / bicycle / vase / drill / ladder / painting / kite / mattress / phone / jacket / stove /
  guitar / basket / rug / tent / printer / boat / watch / cabinet / cheese / mirror
# One person's pronoun is in view, and must not be copied to the thing.
with a thing:
  - "@ <got> a <goods>, but ~ THEY <thing did>"
  - "@ <got> a <goods> and ~ <handled>"
  - "THEY <got> a <goods> and ~ <handled>"
  - "THEY <got> a <goods>, and ~ THEY <thing did>"
  - "@ sold THEIR <goods> because ~ THEY <thing did>"
  - "@ took out THEIR <goods> and ~ <handled>"
  - "@ showed us THEIR <goods>. ~ THEY <thing did>"
  - "THEY <got> a <goods> <time>. ~ THEY <thing did>"
  - "@ was|were fond of THEIR <goods>, although ~ THEY <thing did>"
  - "THEY wrote to the <firms>, which said ~ THEY would <firm plans>"
  - "@ left THEIR <goods> outside, where ~ someone stole THEM"
  - "THEY <got> a <goods> and admired ~ THEIR color"
handled: >-
  put THEM away / carried THEM upstairs / cleaned THEM / gave THEM to a friend / took THEM apart / dropped THEM /
  wrapped THEM up / set THEM down / sent THEM back / never used THEM / tried THEM out / hid THEM in the attic
things: >-
  object / item / device / machine / gadget / idea / plan / stuff / kettle / radio / book / song / tool / project / gift /
  method / car / rule / story / product / system / clock / habit / building

names: >-
  Aaliyah / Aaron / Abdul / Abigail / Adaeze / Addison / Adrian / Ahmed / Aiko / Ainsley / Akira / Alan / Alejandro / Alex /
  Alexis / Ali / Alice / Amal / Amanda / Amari / Amir / Amy / Ana / Andrea / Angel / Anil / Anna / Anthony / Arjun / Ash /
  Aspen / Astrid / Aubrey / Ayesha / Bailey / Barbara / Bea / Ben / Beth / Billie / Blair / Blake / Bo / Brian / Brooke /
  Bruno / Cameron / Camille / Carl / Carlos / Carmen / Carol / Cedar / Charles / Charlie / Chen / Chidi / Chloe / Chris /
  Claire / Cleo / Colin / Corey / Dale / Dana / Darius / David / Deepa / Denise / DeShawn / Devon / Diana / Diego / Dmitri /
  Donna / Drew / Dylan / Ebony / Echo / Eden / Edward / Eleanor / Elena / Eli / Ellis / Emeka / Emma / Eric / Erin / Esther /
  Ethan / Eun / Eve / Farah / Fatima / Felix / Fern / Finn / Fiona / Flynn / Frances / Frank / Gabriel / Gale / Gary /
  George / Giulia / Glenn / Grace / Greg / Hamid / Hana / Hannah / Harper / Harry / Hassan / Hayden / Helen / Henry /
  Hiroshi / Holly / Hugo / Ian / Ibrahim / Imani / Indigo / Ines / Ingrid / Irene / Isaac / Ivan / J / Jack / Jacob / Jade /
  Jamal / Jane / Jason / Javier / Jay / Jean / Jess / Jesse / Jin / Jo / Joan / John / Jordan / Jorge / Joseph / Joy / Juan /
  Jude / Jules / Julia / Juniper / K / Kai / Karen / Kate / Keisha / Keith / Kelly / Kenji / Kevin / Kim / Kiran / Kit /
  Kofi / Kwame / Kyle / Lakshmi / Lane / Lars / Laura / Layla / Lee / Leila / Leo / Leslie / Liam / Linda / Ling / Lisa /
  Logan / Lou / Lucy / Luis / Luke / Mackenzie / Madison / Malik / Marco / Margaret / Maria / Mark / Marlowe / Martha /
  Martin / Mary / Mateo / Max / Maya / Megan / Mei / Mika / Min / Miriam / Mohammed / Monica / Moss / Nadia / Nancy / Naomi /
  Nasser / Nat / Nathan / Ngozi / Nia / Nico / Nina / Noah / Noor / Nora / Oak / Olga / Oliver / Olivia / Omar / Onyx /
  Oscar / Owen / Pablo / Paige / Parker / Pat / Patrick / Paul / Paula / Pedro / Peter / Philip / Ping / Priya / Rachel /
  Rafael / Rahul / Rain / Raven / Ravi / Ray / Rebecca / Reed / Ren / Richard / Rita / Robert / Robin / Ronnie / Rosa /
  Rose / Ruth / Ryan / Sabine / Salma / Sam / Samuel / Sandra / Sandy / Sanjay / Sara / Sasha / Scott / Sean / Shannon /
  Shay / Simon / Siobhan / Sky / Sofia / Sol / Sparrow / Stella / Steve / Storm / Sunita / Susan / Sydney / Tamika / Tariq /
  Taylor / Teresa / Terry / Thandi / Theo / Thomas / Tim / Tina / Toni / Tracy / Tyler / Tyrone / Uma / Val / Vera /
  Victor / Vikram / Walter / Wei / Wendy / William / Winter / Wren / Xavier / Ximena / Yara / Yasmin / Yuki / Yusuf /
  Zainab / Zoe
surnames: >-
  Abbott / Adeyemi / Alvarez / Bauer / Brennan / Chowdhury / Clarke / Cohen / Costa / Dubois / Evans / Fischer / Garcia /
  Haddad / Hughes / Ivanov / Jensen / Khan / Kowalski / Larsen / Liu / Mbeki / Murphy / Nakamura / Nguyen / Novak / Okafor /
  Park / Patel / Reyes / Rossi / Shaw / Singh / Sullivan / Tanaka / Turner / Walsh / Wong / Wright / Young
# Nouns that do not say what someone is called.
jobs: >-
  actuary / analyst / applicant / artist / assistant / athlete / attendant / auditor / author / babysitter / banker /
  barber / barista / beautician / biologist / blacksmith / bookkeeper / boss / boxer / bricklayer / broker / builder /
  butcher / buyer / caller / captain / caregiver / carpenter / cashier / caterer / CEO / chef / childminder / cleaner /
  client / coach / colleague / commander / composer / conductor / consultant / contractor / cook / courier / cousin /
  dancer / decorator / dentist / designer / detective / developer / diplomat / director / doctor / dressmaker / driver /
  economist / editor / electrician / employee / engineer / executive / farmer / firefighter / flight attendant / florist /
  friend / gardener / guard / guest / guide / hairdresser / historian / homemaker / housekeeper / hygienist / inspector /
  instructor / intern / interpreter / inventor / investor / jeweler / journalist / judge / laborer / lawyer / lecturer /
  librarian / lifeguard / locksmith / logger / manicurist / mathematician / mayor / mechanic / midwife / miner / minister /
  model / musician / nanny / novelist / nurse / nutritionist / officer / operator / optician / owner / patient /
  pediatrician / photographer / physician / physicist / pilot / planner / player / plumber / poet / porter / president /
  principal / producer / professor / programmer / psychiatrist / publicist / ranger / reader / receptionist / referee /
  reporter / researcher / resident / roofer / sailor / secretary / senator / sergeant / sheriff / shopkeeper / shopper /
  singer / social worker / soldier / stranger / student / stylist / supervisor / surgeon / surveyor / tailor / teacher /
  technician / teller / tenant / tourist / trader / trainer / translator / traveler / trucker / tutor / typist / vet /
  volunteer / weaver / welder / witness / worker / writer / kindergarten teacher / truck driver / construction worker /
  dental assistant / software engineer / office manager / police officer / yoga instructor / wedding planner
women: >-
  woman / woman / lady / duchess / mother / aunt / grandmother / niece / daughter / sister / widow / bride / queen /
  actress / wife / baroness / girlfriend / princess / nun / landlady / hostess / stepmother / businesswoman / countess /
  granddaughter / empress / chairwoman / heiress / mom / spokeswoman / headmistress / goddaughter / policewoman
men: >-
  man / man / gentleman / duke / father / uncle / grandfather / nephew / son / brother / widower / groom / king / guy /
  husband / baron / boyfriend / prince / friar / abbot / lord / stepfather / businessman / earl / grandson / emperor /
  chairman / sultan / dad / spokesman / headmaster / godson / policeman
female kin: >-
  mother / sister / aunt / daughter / grandmother / wife / girlfriend / niece / stepdaughter / sister-in-law / mom /
  granddaughter
male kin: >-
  father / brother / uncle / son / grandfather / husband / boyfriend / nephew / stepson / brother-in-law / dad / grandson
