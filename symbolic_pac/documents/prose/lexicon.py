"""The words that are known. Any other may restrict whatever stands near it."""

# These speak of the argument, and not of what it is about. Verbs stand for all their forms.
NARRATIVE = """
% a abbreviate abbreviation abel ability able about absolute absorb abu accept accompany accomplish
according accordingly account accumulate accuracy achieve across act action actual actually adaboost
adapt add addition additional additionally additivity address adjust admit advance afford
aforementioned after afterward again agnostic ago ahead aim alas algebra algebraic algebraically
algorithm all allow alone along already also alternative alternatively although altogether always am
among amount an analog analogous analogously analogue analyse analysis analytically and announced
annoying another answer anticipate antiderivative any anymore anything anyway anywhere apart
apparent appeal appear append appendix application apply approach area argue argument arise
arithmetic arm around arrange arrive as aside ask assemble assert assertion assignment associated
assouad assume assumption at attach attack attempt attention author auxiliary available average
avoid away awkward azuma back background ball bar bartlett base basic basically bayes bayesian be
bear beat became because become before beforehand began begin beginning behave behavior behaviour
behind believe ben benchmark beneficial benefit bennett bernoulli bernstein beside besides better
between beyond bianchi bias bilinearity binomial bit blank block blow blumer body boil book
bookkeeping boole boost boosting borel both bother bottom boucheron bound bousquet boxed brace
bracket break bregman bretagnolle bridge brief briefly bring brought bubeck budget build built but
by calculate calculation calculator calculus call cam came can cancel cancellation candidate
cantelli capture cardinality care careful carry case catoni cauchy cause caution cdf celebrated
central certain certainly certify cesa chain chaining challenge chance change chapter characterise
cheap cheaply chebyshev check chernoff chervonenki chunk cite claim claimed classic classical
classification classmate clean clear clearly clever code coefficient coin collaborator collapse
collect collection column combination combine come comment common comparator compare comparison
competitor complement complete completely complexity complicated component componentwise computation
computational computationally compute computer concentrate concentration concept conceptual concern
concise conclude conclusion concrete concretely condition confidence confirm confused confusing
conjugate connect connection consequence consequently conservative consider consideration constant
construct construction consult contain content context continue contraction contradict contradiction
contrary contrast contribute contribution control convenience convenient convention conversely
convert convey convince coordinate coordinatewise core corollary correctness correlation correspond
corresponding cosh cosine cost could count counterpart course covariance cover covering cramer
cramér create cross crucial crucially crude crudely cumulant cumulative current currently cut david
day deadline deal decay decide decimal decompose decomposition decoupling deduce defer define
definitely definition deflate deliver demand demonstrate denominator denote derivation derivative
derive descent describe description design desirable desire desired detail detect determine detour
develop deviation device devroye difference differentiate differentiation difficult difficulty digit
digress dimension direct direction directly discard discover discretise discuss discussion
disentangle displacement display displayed dispose dissect distance distribute distribution ditch
dive divergence divide division do done donsker doob double doubling down draft drop dual duality
dudley due dump during dvoretzky each earlier early easier easily easy effect effective effectively
efficient efficiently effort efron eg ehrenfeucht eight either elegant elegantly element elementary
elementwise eliminate elisseeff else elsewhere emphasise empirical employ enable encounter end enjoy
enlarge enough ensure entail enter entire entirely entropy entry entrywise environment eq eqn
equality equation equivalence equivalent equivalently error especially essential establish estimand
estimate estimation estimator etc euler evaluate evaluation event ever every everyone everything
everywhere evidence evident evidently evolve exact exam examine excess exchange exercise exhibit
exist existence exp expand expansion expect expectation expected experience experiment expert
explain explanation explicit explicitly exploit explore exponent exponential exponentially
exponentiate express expression extend extension extra extract extremely face fact factor factorise
fail failure fall familiar family famous fano far fashion fast feature feed feel fenchel fermat few
fifth fig figure file fill final finally find fine finish finite finitely first firstly five fix
fixed flavour flip focus follow following for force forecaster foresee forget form formal formalise
formalism formally former formula formulation fortunately forward found foundation four fourier
fourth fraction framework free freedman freely freeze freund friend from front ftl ftrl fubini full
fully function fundamental fundamentally further furthermore future gadget gain gap gather gave
general generalisation generalise generally generating generous generously get ghost gibb give given
glivenko glue gm go goal gone got grader gradient grant graph graphically great ground group grow
growth guarantee guess half halve halving hand handle handy happen happily hard harder hardly
harvest hat haussler have hazan he head heart hedge held hellinger help helpful hence henceforth her
here hereafter hereby hessian hide high highlight highly him hint his historical hoeffding hold
holder homework homogeneity homogenise honest hope hopefully horizon how however huber hull hundred
hyperbolic hölder i idea identify identity ie if ii illustrate illustration imagine imitate
immediate immediately implement implementation implication implicit imply important importantly
improve improvement in include increase increment indeed index indicate indicator individual induct
induction inductive inductively inequality infer infimum inflate inform informally information
informative ingredient inherit initial initialise initially inline inner input insert inside insight
inspect inspection instance instantaneous instead instructive instructor integral integrand
integrate integration intended interchange interest interesting interestingly intermediate interpret
interpretation into introduce introduction intuition intuitive intuitively invert investigate
investigation invoke involve isolate issue it item iterate iteration its itself jacobian jensen job
join joint just justification justify kahane kearns keep kept kernel key khintchine kiefer kill kind
kl knew know knowledge known kolmogorov koltchinskii kraft kullback lab label lagrange lagrangian
langford language laplace lasso last lastly later latter law lay le lead leading learn learner
learning leave lebesgue lecam lecture led ledoux left leftover legendre leibler lemma lend length
lengthy lesson let level lfd lhs lie lift lifting light like likelihood likely likewise limit line
linear linearity link list literal literature little littlestone live ln log logarithm logarithmic
logic logical long look loose loosely loosen lose lossy lost lot lower luckily lugosi machine
machinery maclaurin made main mainly major majorise majority make manage manifestly manipulate
manipulation manner many map margin marginal markov mass massart match material math mathematical
mathematically matrix matter maurer max maximum may mcallester mcdiarmid mdl me mean meaning
meaningful meaningless meant meanwhile measure meet member mendelson mention merely merge messy
method mgf middle might million mimic min mind mine minimum minkowski minus mirror miss missing
mixture modern modify mohri moment monomial moral moreover mostafa motivate move movement much
multinomial multiplication multiplicative multiplier multiply must my myself nail name namely
natural naturally nature neat neatly necessary necessitate need nesterov net nevertheless new newton
next nice nicely nicer nine no nobody nonetheless nontrivial nonvacuous norm normalisation
normaliser not notation note nothing notice notion novikoff now number numbered numerator numerical
numerically numerics object objective observe obtain obvious obviously occam occupy occur of off
offer offline ogd ok okay old omd omit on once one online only operation operator optimistic option
or orabona order organise original other otherwise our ours ourselve out outcome outer outline
outside over overall overcount overestimate overview own pac page painless paley panchenko paper
parabola paragraph parallelogram parameter parenthese parenthesis part partial particular
particularly pascal pass past path pause pay pdf peel peeling penalty people per percent perceptron
perform performance permit person perspective pessimistic phase phenomenon picture piece pin pinsker
place plain plainly plan plausible play player pleasant please plot plug plugging plus pmf point
pointwise polarisation polyak polynomial population portion possible posterior postpone potential
power powerful practical practice precede preceding precise precisely predict prediction prefer
preliminary prepare prepend present preserve pretty previous previously price primal principle prior
priori probabilistic probability problem procedure proceed process produce product professor
progress promise promised promote proof property propose proposition prove proven provide pull
punchline purpose push put python qed quadratic quadratically quadruple quantify quantity question
quick quickly quite quote quotient rademacher radon raise random randomness rate rather ratio razor
reach read reader readily ready really reap rearrange rearrangement reason reasonable reasoning
recall recap recast receive recent recipe reciprocal recitation recognise record recover recurrence
recursion recursively recycle reduce reduction refer reference refine reformulate regard regardless
regression regret regroup regularisation regulariser reindex reinterpret relabel relate relation
relationship relax relevant rely remain remainder remaining remark remarkable remember remind remove
rename reorganise repeat repeatedly rephrase replace report represent representation require
required requirement research reside residual resolve resource respect respective respectively rest
restate resubmission result resulting resume retrieve return reveal reverse review revise revision
revisit rewrite rewritten rhs rid ridge riemann right rigorous risk rlm road roadmap role root
rosenblatt round route routine routinely rule run sacrifice sadly safely said sake satisfy sauer
save saw say scale scaling scenario schapire schedule scheme schwartz schwarz science scribe search
second secondly section see seeger seek seem seen sense separately sequence series serious serve set
setting settle setup seven several sgd shalev shall shannon shape shared sharp sharpen sharper she
shed sheet shelah shift short shortcut shorthand should show shown shwartz side sign significant
similar similarly simple simpler simplest simplex simplicity simplification simplify simply
simultaneously since sine single sinh sit situation six size sketch skip slack slacken slide
slightly slope slowly so solution solve somehow someone something somewhat somewhere soon sorry
sought source space speak special specialise specific specifically spell spend spirit split spot
square squared srm stability stack stage stand standard star starred start state stated statement
statistic statistical stay stein step stepsize still stirling stitch stop story straight
straightforward strategy strengthen stress striking strip stronger structural structure stuck
student study style subadditivity subject submission subscript subsection subsequent subsequently
substitute substitution subtract succeed success successful such suffer suffice sufficient suggest
suggestion sum summand summarise summary summation sup superscript supply support suppose
supposition supremum sure surely surprise surprising surprisingly suspect svm swap switch symbol
symmetrisation symmetrise system ta table tack tackle tail take takeaway taken talagrand talk tame
task taylor teach technical technique tedious telescope telescopic telescoping tell template ten
tend term termwise test text textbook than thank that the their them themselve then theorem
theoretical theoretically theory there thereafter thereby therefore therein thereof these they thing
think third this thm those though thought thousand three threshold through throughout throw thrown
thus tidy tight tighten tighter tilde time to today together told tolerance tonelli too took tool
toolbox toolkit top topic toss total toward trace track trade tradeoff trailing trajectory transfer
transform transformation transpose travel treat treatment trick tricky tried trim triple trivial
trivially trouble true try tsybakov turn tutorial two twofold type ucb ugly ultimate uncover under
underline understand understanding undo unfold unfortunately union unpack unpleasant unravel unroll
unsure untangle until unveil unwind up upgrade upon upper upshot us usage use useful useless usual
vacuous valiant valid validate validity value vandermonde vapnik varadhan variable variance variant
variation variational various vazirani vc vector verify versa vershynin version vertex very via vice
view visible volume vote vs wainwright wait want wanted warm warmup warmuth warn warning warrant
waste wasteful way we weak weaken weaker week weight weighted well went what whatever when whence
whenever where whereas wherein whether which while who whom whose why will win winnow with without
witness wlog wolfowitz wonder word work workhorse world worry worse worst worth worthwhile would
wrap write written wrote wrt year yes yet yield you young your yourself zinkevich zygmund
"""

# These speak of learners, hypotheses and data. They may restrict those, but no size or accuracy.
FIELD = """
access activation adversary advice affine agreement aligned angle arrangement assign axis bad
bagging bandit bin blue boundary box breakpoint catch caught center centre circle classify clause
closed closest cnf color colour committee configuration conjunction consist contradictory converge
convergence copy corner corrupt corrupted counterexample curve datapoint decision deep degree
density depend dependent deterministic dice dichotomy die differ dimensional disagree disagreement
disjunction dnf domain draw drawn edge elimination empirically enclose encode ensemble exterior fair
false fire fit game generate geometric good green halfspace halt heavy hit hyperparameter hyperplane
image incorrect incorrectly interior intersection interval labelling land layer leader leaf
learnability learnable linearly location lucky marble mark marked median memorise minimisation
misclassify ml model multiclass named negation neither network neural neuron never node noise noisy
none nor opponent opposite oracle origin output overfit overlap pad pair partition pattern perfect
perfectly permutation permute plane polygon position possibility prefix preorder probably project
projection queries query radius randomised randomly ray real realise rectangle rectangular red
region representative reward row runtime segment selection separability separate separator
sequential shatter shortest slab sphere stable stochastic store string stump subset subspace
supervised survive tall target teacher terminate tie tightest train training tree trial triangle
truth underlying universal unknown unlikely unlucky unseen urn validation wide
"""

# In a comment on the argument these state no condition, whatever they may do elsewhere.
EVERYDAY = """
absorption abstract acceptable accidental achievable acknowledge adequate advantage advertised
afraid afterthought aggregate agreeable alert allocate allocation allowance amazing amortise amusing
analyst anatomy annoyance apparently applicable appreciate arguably artefact artifact ascribe aspect
assess assure attract attractive attribute automatic automatically aware backward bargain barrier
beautiful beauty behalf belief beware blame bland blind bonus boring borrow bottleneck bounce
breakdown brevity brute bulk bump bunch bundle burden business busy buy bypass calm capable career
casual chase cheat chief chop chord circumvent clarify clarity clash classroom climb clue clumsy
clutter coarse collective comfortable commonly companion compensate compete competition compile
complain completeness complication compose composition compound compress compression compromise
conceal concede conceptually conclusive concreteness condense confess confident confront confusion
conquer conspire consume contend controllable conveniently conversion cook cope correction couple
courtesy crank credit criterion crux culprit cumbersome cure curious curvature customary cute damage
danger dangerous dare debt decent decision decouple deep deeper defeat defend deficit definitive
delay deliberate deliberately delicate deserve despite destroy detach devote dictate dictionary
dirty disappointing disaster discount discovery discretisation disguise dismiss dispense distil
distinguish distract dodge domain doubt downside downward drag dramatic dramatically drawback drive
dull dummy duty earn ease economical effortless elaborate elegance elimination embarrassing emerge
emphasis encourage enemy engine entitled enumerate envelope erase escape essence exaggerate
examination excellent excuse execute exhaust expense expensive expose extent fairly faith faithful
fancy fate fault favor favour favourite fear fee feedback fiddle fight finale finer flaw flexible
flow fold folklore footnote forgive forth fortunate fortune frame freedom friendly frighten fruit
fruitful fun fuss game gentle genuine genuinely gift glad glance govern grab grasp gratis gross
guide habit hammer handout happy harm harmless headline hinder history hop hopeless horrible host
hurt illuminate illuminating impact impressive inadequate incidentally inconvenient incorporate
incredibly indirect inefficient inevitable inevitably influence inject innocent install instant
instantiate instruct intend intent intermediary interplay intimidating intricate invent invest
invisible invite jargon journey judge juggle jump keen kick knob lack ladder latest launch lazy
leader lean leap legal legitimate legitimately lengthen leverage liberty lifetime load locate
logarithmically lookup loop luck lump luxury magic magical manageable manoeuvre marvellous mask
master mechanical mechanically mechanism memory mercy merit mess message miracle misleading mix
modification momentarily money monitor motivation mysterious mystery nasty neighbor neighbour noise
nonsense notable notably noteworthy novelty nuisance obstacle opening opportunity optimism optional
ordinary organisation originally ought outset overcome overhead overkill overlap overlook owe pack
package pain painful pair paperwork passage patience patient pattern payment payoff peculiar
permission philosophy pile pity plumbing pocket policy polish pop popular pose possibility
postscript precaution preferable preparation presence presentation presumably prevent preview
primary prize profit program programme propagate protect purely pursue puzzle qualitative
quantitative quarrel quarter quiet race range raw readability readable realistic reassemble
reassuring recombine recommend reconcile reconstruct recur refinement refuse regrettably rein
reinsert reject release relevance reliable relief remedy reminder reminiscent render repair
repetition reply reproduce rescue resemble reserve resist resort respond response responsible
restatement restore retain reuse reward ride robust room sad safety salvage sandwich sane
satisfactory scary schematic scope scratch secret secure seemingly sell send sensible sentence
separate sequel session severe shake share sharply sharpness shave shorten shrink shrinkage silent
silly simulate skeleton skill sleight slick slip slogan sloppy smart smuggle sneak soften solid
sophisticated sound spare speed spent spoil spread squeeze staple steal steer stem stick stock
strange strength strike strive struggle stubborn stuff stupid subtle subtlety suddenly superfluous
surplus survive swallow sweep systematic tactic talent tally tangle taste tautology tax teacher
tempt tension terminology terrible theme thorough threat tidily tightness tiresome title tolerate
touch tough tour tractable tradition traditional training trap tremendous trend trigger troublesome
truly trust tweak twist ugliness ultimately unavoidable uncomfortable understood undesirable
unexpected unfortunate unhelpful unknown unnecessarily unnecessary unreadable unsatisfactory unusual
unwieldy upward urge usable usefully utility vague valuable vehicle verbatim verdict verification
victory viewpoint virtue visit vital voila wander warmly watch weakness weapon wear weigh weird
welcome wholesale wild wise wonderful workable yesterday
"""
