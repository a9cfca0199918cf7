"""GoGui's menu for GNU Go, which has none. GoGui drops its own once goeval offers one."""

MENU = """\
pspairs/GNU Go: best moves for Black/top_moves_black
pspairs/GNU Go: best moves for White/top_moves_white
plist/GNU Go: move/reg_genmove %m
string/GNU Go: estimated score/estimate_score
string/GNU Go: final score/final_score
plist/GNU Go: dead stones/final_status_list dead
plist/GNU Go: stones in seki/final_status_list seki
plist/GNU Go: dame/final_status_list dame
plist/GNU Go: Black's territory/final_status_list black_territory
plist/GNU Go: White's territory/final_status_list white_territory
dboard/GNU Go: value of territory/initial_influence %m territory_value
sboard/GNU Go: territory, moyo and area/initial_influence %m influence_regions
sboard/GNU Go: Black's influence/initial_influence %m black_influence
sboard/GNU Go: White's influence/initial_influence %m white_influence
pstring/GNU Go: attack a string/attack %p
pstring/GNU Go: defend a string/defend %p
pstring/GNU Go: kill a group/owl_attack %p
pstring/GNU Go: save a group/owl_defend %p
pstring/GNU Go: threaten to kill/owl_threaten_attack %p
pstring/GNU Go: threaten to live/owl_threaten_defense %p
pstring/GNU Go: race/analyze_semeai %P
pstring/GNU Go: connect/connect %P
pstring/GNU Go: cut/disconnect %P
plist/GNU Go: combination attack/combination_attack %c
pstring/GNU Go: group's status/dragon_status %p
string/GNU Go: unconditional status/unconditional_status %p
plist/GNU Go: group's stones/dragon_stones %p
plist/GNU Go: string's stones/worm_stones %p
plist/GNU Go: liberties/findlib %p
plist/GNU Go: legal moves/all_legal %c
pstring/GNU Go: eye space/eval_eye %p
string/GNU Go: all about a group/dragon_data %p
string/GNU Go: all about a string/worm_data %p
string/GNU Go: all about an eye/eye_data %c %p
"""
