//! The built-in boards are sound.

#[test]
fn every_built_in_board_loads() {
    for id in brink_maps::ids() {
        let (map, shapes) = (brink_maps::by_id(id).unwrap(), brink_maps::shapes(id).unwrap());
        assert_eq!(map.provinces().len(), shapes.provinces.len());
    }
}
