# Model-written word lists. Parts of speech and inflections come from LemmInflect; these say what a dictionary does not.
determiners: a an the this that these those some any no each every another either neither such its my your our
prepositions: >-
  about above across after against along alongside amid among amongst around as at before behind below beneath beside
  besides between beyond by despite down during except for from in inside into like near of off on onto out outside over
  per since than through throughout till to toward towards under unlike until up upon versus via with within without
conjunctions: and but or nor yet
# Words that start a clause with a subject of its own.
clause_openers: >-
  that which who whom whose what when whenever where whereas wherever while whilst because although though unless if
  whether how why so until
other_function_words: >-
  he him his himself she her hers herself i me you we us it itself
  myself yourself ourselves there here not never also again away today yesterday tomorrow
  tonight twice however therefore thus meanwhile nevertheless nonetheless moreover furthermore afterwards afterward
  thereafter instead all something nothing anything everything ago whatever
modals: >-
  can could may might must shall should will would cannot can't couldn't won't wouldn't shouldn't mustn't didn't hadn't
  ought 'd 'll
# Adverbs that may stand between a subject and its verb, beside those in -ly.
adverbs: >-
  again almost already also always afterwards afterward even ever first further however himself herself instead just last
  later likewise longer meanwhile never nevertheless next no nonetheless now often once perhaps seldom since sometimes
  soon still then thereafter therefore thus too twice
# After these, her may be an object although a noun follows: gave her money, helped her work.
verbs_with_two_objects: >-
  advise allow ask assign award bring buy cause charge cost deny feed fine give grant guarantee hand hear help lend let
  offer owe pay prescribe promise refuse send show spare teach tell watch wish
# After these too, unless she is the subject or the noun is one of the belongings: it won her fame, but she won her case.
verbs_with_a_complement: >-
  believe drive earn feel find get have keep leave notice save secure see sell serve set take think want win write
# After these, unless the noun is one of the belongings: made her captain, but made her debut.
verbs_of_naming: appoint call consider crown declare deem dub elect label make name nickname proclaim render vote
# What a possessive can tie to the subject of its sentence and hardly to anyone else.
belongings: >-
  own ability age ambition appointment apprenticeship arm autobiography baptism birth birthday blood body breath
  candidacy career chest childhood citizenship comeback cough death debut degree diagnosis diploma discharge
  dissertation doctorate dose education employment eye eyes face foot graduation hair hand hands head health heart
  illness inhaler injury job knee leg life lifetime medication memoir memoirs mind name neck pain ph.d phd promotion
  rank recovery reputation residency resignation retirement salary schooling shift shoulder studies surgery symptoms
  tenure thesis treatment voice weight wrist youth clerkship
# Her is a possessive before these too, but several people can share them.
shared_belongings: >-
  absence appearance arrival attention contract decision departure desire duties duty home interest intention living
  post release return role seat start stay term time training way
# Nouns for people that have no telling ending.
people: >-
  academic acrobat adult advocate agent aide ally alumnus amateur apprentice architect assistant athlete attendant
  attorney baby bishop boss candidate captain chair champion chef chief child citizen client coach colleague colonel
  companion consultant cook correspondent cousin critic defendant delegate deputy detective diplomat enemy
  executive expert fellow friend graduate guard guest guide heir historian host individual infant intern judge
  kid lieutenant maid mate medic midwife model nurse official opponent paramedic parent participant patient
  patron person pilot poet pope president priest principal pupil rabbi recipient relative representative
  resident respondent rival scholar secretary sergeant servant sibling spouse student subordinate superintendent surgeon
  suspect teammate technician tenant toddler veteran victim witness accountant applicant claimant complainant
  someone somebody anyone anybody everyone everybody nobody
# Nouns that end as the names of people do (-er, -or, -ist, -ee, -ian), and are things.
things: >-
  after answer anger anchor banner beer behavior bladder blister barrier border calendar cancer career center chamber chapter
  charter checklist cluster coffee color computer corner corridor counter cover danger decree degree dinner disaster
  disorder door encounter error factor favor fee fever filter finger floor folder former gender guarantee harbor
  helicopter honor horror humor hunger inhaler inner interior junior kilometer knee labor ladder latter laughter layer letter liner list liver
  lower major manner manor master matter meter minor mirror monitor monster motor murder number offer order other outer paper newspaper
  poster power prayer premier printer prior proper quarter register remainder reminder river roster rumor sector semester senior
  shelter shoulder shower silver soccer summer supper theater three thriller timber tower trailer transfer tree trimester
  tumor twist ulcer upper waist water weather winter wrist pacemaker september october november december
  character
# They are called he or she, and are not people.
animals_and_ships: >-
  ship vessel boat submarine battleship frigate destroyer cruiser yacht schooner steamer hms uss horse mare stallion filly
  colt dog cat
gendered: >-
  man woman boy girl lady gentleman guy lad lass mr mrs ms miss sir madam madame dame lord king queen prince
  princess duke duchess earl count countess baron baroness emperor empress father mother dad mum mom son daughter brother
  sister husband wife widow widower uncle aunt nephew niece bride groom bridegroom boyfriend girlfriend fiance fiancee
  fiancé fiancée mistress actress waitress hostess heiress heroine goddess abbess abbot governess stewardess seamstress
  monk nun maid housewife headmaster headmistress patriarch matriarch alumna alumnus
  men women ladies boys girls baronet viscount
  marquess marquis knighted ballerina businessman chairman
# A reader takes these to give the gender of their owner: her maiden name.
gendered_traits: >-
  male female maiden née nee lesbian masculine feminine boyhood girlhood manhood womanhood motherhood fatherhood
  pregnant pregnancy childbirth miscarriage maternity paternity ovarian uterus prostate
not_gendered: human german roman ottoman shaman talisman freshman
# What they can stand for, without being a plural noun by the dictionary.
groups: >-
  people police staff family couple pair duo trio quartet band group team squad crew club company firm party committee
  board council jury government army audience crowd public orchestra choir ensemble cast gang troupe management side
  both these those several many others together
# These make they read as a couple, wherever they stand.
couples: romance marriage wedding honeymoon divorce divorced engagement relationship affair
# Plurals that nobody would call they.
measures: >-
  years months weeks days hours minutes seconds decades centuries times seasons terms miles kilometres kilometers metres
  meters feet inches yards pounds dollars euros points twenties thirties forties fifties sixties teens studies arts
  sciences letters means thanks states netherlands olympics championships
times: year month week day night morning evening afternoon time summer winter spring autumn fall season weekend hour minute
calendar: >-
  january february march april may june july august september october november december monday tuesday wednesday thursday
  friday saturday sunday christmas easter
# A capitalised name with one of these in it is not a person's.
institutions: >-
  academy airport album assembly association avenue award bank bay cathedral cemetery center centre championship church
  city clinic club college commission committee company conference congress conservatory corporation council county court
  cup department district division empire festival force foundation gallery games hall hospital hotel house institute
  institution island journal kingdom lake league library magazine medal ministry museum national navy new north office
  olympics opera open park parliament prize province railway records regiment republic river road royal school senate
  series service society south state states station street television theater theatre tour union united university valley
  war world east west english french german spanish dutch greek latin irish british american european
# Nor is one that follows one of these: moved to Lisbon, joined Benfica, the film Lisbon Story.
works: >-
  album autobiography ballet book club collection comedy company documentary drama episode film game journal label
  magazine memoir movie musical newspaper novel opera painting play poem production program programme series show single
  sitcom song story thriller version edition titled entitled
verbs_with_an_institution: attend enter graduate represent sign tour rule play compete run stand write publish release
verbs_of_travel: move return go travel emigrate immigrate relocate escape flee come sail fly transfer retire back elect admit
kinds_of_place: hometown city town village state county province island district region outskirts north south east west
# A noun for a person after one of these describes someone who has been mentioned: worked as a nurse.
before_roles: as be become remain appoint elect name promote ordain rank position post role title office
titles: mr mrs ms mx miss dr prof
name_particles: de da di van von der del la le du bin al
